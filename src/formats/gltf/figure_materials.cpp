#include "formats/gltf/figure_materials.hpp"

#include <algorithm>
#include <map>

#include "base/vectors.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe::gltf {
namespace {

using picture::Material;
using picture::Texture;
using Coat = picture::Figure::Coat;

/// A portrait has next to nothing to mirror, so metal is toned down, or it would look grey.
void read_shine(const Part& part, Material& material) {
  constexpr float most_metalness = 0.35F;
  const Part pbr = part["pbrMetallicRoughness"];
  // With a map, which is not drawn, the factors are only upper bounds.
  const bool is_mapped = static_cast<bool>(pbr["metallicRoughnessTexture"]);
  material.metalness = is_mapped ? 0 : most_metalness * saturated(pbr["metallicFactor"].number(pbr ? 1 : 0));
  material.roughness = is_mapped ? 0.65F : pbr["roughnessFactor"].number(1);
  material.specular = part.extension("KHR_materials_specular")["specularFactor"].number(1);
}

Coat read_coat(const Part& part) {
  Coat coat;
  Material& material = coat.material;
  read_shine(part, material);
  material.emission_texture = part["emissiveTexture"]["index"].index_or_none(List::textures);
  if (part["alphaMode"].text() == "MASK") material.alpha = Material::Alpha::mask;
  if (part["alphaMode"].text() == "BLEND") material.alpha = Material::Alpha::blend;
  material.alpha_cutoff = part["alphaCutoff"].number(0.5F);
  material.double_sided = part["doubleSided"].is_true();
  material.toon = static_cast<bool>(part.extension("VRMC_materials_mtoon"));
  material.unlit = !material.toon && part.extension("KHR_materials_unlit");
  coat.emission_scale =
      material.unlit ? 0 : part.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
  coat.uv_rotation = base_texture_of(part).extension("KHR_texture_transform")["rotation"].number(0);

  // Lenses and corneas must not hide the eyes.
  const Part glass = part.extension("KHR_materials_transmission");
  if (const float clarity = glass["transmissionFactor"].number(0);
      clarity > 0 && !glass["transmissionTexture"]) {
    material.alpha = Material::Alpha::blend;
    coat.opacity_scale = 1 - 0.9F * saturated(clarity);
  }
  return coat;
}

void apply_old_mtoon(const Part& mtoon, Coat& coat) {
  Material& material = coat.material;
  material.toon = true;
  material.unlit = false;
  coat.emission_scale = 1;
  const Part numbers = mtoon["floatProperties"];
  if (const Part mode = numbers["_BlendMode"]) {
    material.alpha = mode.number() >= 2 ? Material::Alpha::blend : Material::Alpha::opaque;
    if (mode.number() == 1) material.alpha = Material::Alpha::mask;
  }
  material.alpha_cutoff = numbers["_Cutoff"].number(material.alpha_cutoff);
  if (const Part culling = numbers["_CullMode"]) material.double_sided = culling.number() == 0;
  if (const auto map = mtoon["textureProperties"]["_EmissionMap"].index_or_none(List::textures)) {
    material.emission_texture = map;
  }
}

std::uint64_t uv_set_of(const Part& material) {
  const Part texture = base_texture_of(material) ? base_texture_of(material) : material["emissiveTexture"];
  return texture.extension("KHR_texture_transform")["texCoord"].whole(texture["texCoord"].whole(0));
}

Texture::Sampling read_sampling(Survey& survey, const Part& texture) {
  constexpr float nearest = 9728;
  constexpr float clamp_to_edge = 33071;
  constexpr float mirrored_repeat = 33648;
  if (survey.size(List::samplers) == 0) return {};
  const auto index = texture["sampler"].index_or_none(List::samplers);
  if (!index) return {};
  const Part sampler = survey.at(List::samplers, *index);
  const auto wrap = [&](std::string_view name) {
    const float code = sampler[name].number(0);
    if (code == clamp_to_edge) return Texture::Wrap::clamp;
    return code == mirrored_repeat ? Texture::Wrap::mirror : Texture::Wrap::repeat;
  };
  return {wrap("wrapS"), wrap("wrapT"), sampler["magFilter"].number(0) == nearest};
}

/// By texture. One that no material uses is wanted too, since a performance may swap it in.
std::vector<bool> wanted_textures(Survey& survey, const Avatar& avatar, const std::vector<Coat>& coats) {
  std::vector<bool> wanted(survey.size(List::textures), true);
  for (const Part& material : survey.all(List::materials)) {
    for (const Part& reference : texture_references(material)) {
      if (const auto texture = reference["index"].index_or_none(List::textures)) wanted[*texture] = false;
    }
  }
  for (std::size_t i = 0; i < coats.size(); ++i) {
    for (const auto texture : {avatar.materials[i].finish.texture, coats[i].material.emission_texture}) {
      if (texture) wanted[*texture] = true;
    }
  }
  return wanted;
}

std::optional<Texture> load_image(const Part& part, Result<std::string> bytes, const ImageDecoder& decode) {
  if (bytes && !part.afford(bytes->size())) return std::nullopt;
  Result<Image> image = bytes.and_then([&](const std::string& encoded) -> Result<Image> {
    if (!decode) return failure("", "there is nothing to decode it with");
    Result<Image> decoded = decode(encoded);
    if (!decoded && decoded.error().cause.starts_with("is ")) decoded.error().cause.insert(0, "it ");
    return decoded;
  });
  if (!image) {
    part.warn(image.error().cause + ", so the avatar is drawn without it", image.error().remedy);
    return std::nullopt;
  }
  if (!part.afford(image->pixels.size(), sizeof(Rgba))) return std::nullopt;
  return Texture(std::move(*image));
}

/// Those that are not loaded stay white. The result says which are.
std::vector<bool> read_textures(Survey& survey, const Gltf::Data& file, const ImageDecoder& decode,
                                picture::Figure& figure) {
  const std::vector<bool> wanted = wanted_textures(survey, file.avatar, figure.materials);
  std::vector<bool> loaded(wanted.size());
  figure.textures.assign(wanted.size(), Texture(Image::filled(1, 1, {255, 255, 255})));
  std::map<std::size_t, std::optional<Texture>> images;
  for (std::size_t i = 0; i < wanted.size() && !survey.fault(); ++i) {
    const Part texture = survey.at(List::textures, i);
    const auto index = image_of(texture);
    if (!wanted[i] || !index) continue;
    const auto [entry, is_new] = images.try_emplace(*index);
    std::optional<Texture>& image = entry->second;
    if (is_new) image = load_image(survey.at(List::images, *index), read_image(file, *index), decode);
    if (image) figure.textures[i] = image->with(read_sampling(survey, texture));
    loaded[i] = image.has_value();
  }
  return loaded;
}

}  // namespace

std::vector<MaterialNeeds> read_coats(Survey& survey, const Gltf::Data& file, const ImageDecoder& decode,
                                      picture::Figure& figure) {
  const std::vector<std::optional<Part>> old_mtoon = old_mtoon_materials(survey);
  std::vector<MaterialNeeds> needs;
  for (const Part& part : survey.all(List::materials)) {
    Coat& coat = figure.materials.emplace_back(read_coat(part));
    if (const std::optional<Part>& mtoon = old_mtoon[needs.size()]) apply_old_mtoon(*mtoon, coat);
    // MToon ignores vertex colours, and avatars keep other data in them.
    needs.push_back({uv_set_of(part), !coat.material.toon});
  }
  const std::vector<bool> loaded = read_textures(survey, file, decode, figure);
  for (Coat& coat : figure.materials) {
    // Without its map, the whole surface would shine.
    if (const auto map = coat.material.emission_texture; map && !loaded[*map]) coat.emission_scale = 0;
  }
  return needs;
}

}  // namespace troupe::gltf
