#include <fmt/core.h>

#include "base/vectors.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe::gltf {
namespace {

Part specular_workflow_of(const Part& material) {
  return material.extension("KHR_materials_pbrSpecularGlossiness");
}

Finish read_finish(const Part& material) {
  Finish finish;
  const Part specular = specular_workflow_of(material);
  const Part colour =
      specular ? specular["diffuseFactor"] : material["pbrMetallicRoughness"]["baseColorFactor"];
  colour.numbers(finish.colour, 3);
  finish.emission = material["emissiveFactor"].vec3({});
  const Part texture = base_texture_of(material);
  finish.texture = texture["index"].index_or_none(List::textures);
  const Part transform = texture.extension("KHR_texture_transform");
  finish.uv_offset = transform["offset"].vec2({});
  finish.uv_scale = transform["scale"].vec2({1, 1});
  return finish;
}

/// `encoded` to the power of 2.2. Newton's method finds the fifth root, with the same bits on every machine.
float linear(float encoded) {
  const double level = within(encoded, 0, 100);
  double root = 3;
  for (int step = 0; step < 32; ++step) root = (4 * root + level / (root * root * root * root)) / 5;
  return static_cast<float>(level * level * root);
}

/// VRM 0.x players go by these, and exporters have differed on what the glTF material beside them holds.
void apply_old_mtoon(const Part& mtoon, Finish& finish) {
  if (const Part colour = mtoon["vectorProperties"]["_Color"]) {
    colour.numbers(finish.colour, 3);
    for (std::size_t i = 0; i < 3; ++i) finish.colour[i] = linear(finish.colour[i]);
  }
  if (const Part emission = mtoon["vectorProperties"]["_EmissionColor"]) {
    const Vec3 encoded = emission.vec3({});
    finish.emission = {linear(encoded.x), linear(encoded.y), linear(encoded.z)};
  }
  if (const auto texture = mtoon["textureProperties"]["_MainTex"].index_or_none(List::textures)) {
    finish.texture = texture;
  }
  if (const Part placing = mtoon["vectorProperties"]["_MainTex"]) {
    // Offset, then scale, with v running upwards.
    std::array<float, 4> value{0, 0, 1, 1};
    placing.numbers(value, value.size());
    finish.uv_offset = {value[0], 1 - value[3] - value[1]};
    finish.uv_scale = {value[2], value[3]};
  }
}

std::vector<std::string> read_texture_names(Survey& survey) {
  std::vector<std::string_view> image_names;
  for (const Part& image : survey.all(List::images)) image_names.push_back(image["name"].text());
  std::vector<std::string> names;
  for (const Part& texture : survey.all(List::textures)) {
    std::string_view name = texture["name"].text();
    if (const auto image = image_of(texture); image && name.empty()) name = image_names[*image];
    if (!texture.afford(name.size())) break;
    names.push_back(name.empty() ? fmt::format("texture_{}", names.size()) : std::string(name));
  }
  make_unique(names);
  return names;
}

}  // namespace

std::optional<std::size_t> image_of(const Part& texture) {
  const auto plain = texture["source"].index_or_none(List::images);
  if (const auto webp = texture.extension("EXT_texture_webp")["source"].index(List::images)) return webp;
  if (plain) return plain;
  // No decoder takes these, but the warning can then name the picture.
  const auto ktx = texture.extension("KHR_texture_basisu")["source"].index(List::images);
  return ktx ? ktx : texture.extension("EXT_texture_avif")["source"].index(List::images);
}

Part base_texture_of(const Part& material) {
  const Part specular = specular_workflow_of(material);
  return specular ? specular["diffuseTexture"] : material["pbrMetallicRoughness"]["baseColorTexture"];
}

std::vector<Part> texture_references(const Part& material) {
  std::vector<Part> found;
  for (std::vector<Part> waiting{material}; !waiting.empty();) {
    const std::vector<Part> members = waiting.back().members();
    waiting.pop_back();
    for (const Part& member : members) {
      if (!member || member.json()->object() == nullptr || member.key() == "extras") continue;
      (member.key().ends_with("Texture") ? found : waiting).push_back(member);
    }
  }
  return found;
}

std::vector<std::optional<Part>> old_mtoon_materials(Survey& survey) {
  std::vector<std::optional<Part>> found(survey.size(List::materials));
  const std::vector<Part> listed =
      survey.root().extension("VRM").named("VRM")["materialProperties"].items("material");
  for (std::size_t i = 0; i < std::min(found.size(), listed.size()); ++i) {
    if (listed[i]["shader"].text() == "VRM/MToon") found[i] = listed[i];
  }
  return found;
}

void read_materials(Survey& survey, Gltf::Data& file) {
  const std::vector<std::optional<Part>> old_mtoon = old_mtoon_materials(survey);
  std::vector<std::string> names;
  for (const Part& material : survey.all(List::materials)) {
    Finish finish = read_finish(material);
    if (const std::optional<Part>& mtoon = old_mtoon[names.size()]) apply_old_mtoon(*mtoon, finish);
    file.avatar.materials.push_back({.finish = finish});
    const std::string_view name = material["name"].text();
    names.push_back(name.empty() ? fmt::format("material_{}", names.size()) : std::string(name));
  }
  make_unique(names);
  for (std::size_t i = 0; i < names.size(); ++i) file.avatar.materials[i].name = std::move(names[i]);
  if (!survey.fault()) file.avatar.textures = read_texture_names(survey);
}

}  // namespace troupe::gltf
