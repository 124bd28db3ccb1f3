#include "formats/gltf/small_avatar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace troupe::test {
namespace {

constexpr std::string_view small_document = R"({
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0, 2]}],
  "nodes": [{"name": "root", "children": [1]}, {"name": "joint"}, {"name": "face", "mesh": 0, "skin": 0}],
  "skins": [{"joints": [0, 1]}],
  "meshes": [{"name": "skin", "extras": {"targetNames": ["smile"]}, "primitives": [{
    "attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4},
    "indices": 1, "material": 0, "targets": [{"POSITION": 2}]}]}],
  "materials": [{"name": "paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}],
  "images": [{"name": "freckles", "uri": "freckles.png"}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
    {"bufferView": 2, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 3, "componentType": 5121, "count": 3, "type": "VEC4"},
    {"bufferView": 4, "componentType": 5121, "count": 3, "type": "VEC4", "normalized": true}],
  "bufferViews": [
    {"buffer": 0, "byteLength": 36},
    {"buffer": 0, "byteOffset": 36, "byteLength": 6},
    {"buffer": 0, "byteOffset": 44, "byteLength": 36},
    {"buffer": 0, "byteOffset": 80, "byteLength": 12},
    {"buffer": 0, "byteOffset": 92, "byteLength": 12}],
  "buffers": [{"uri": "small.bin", "byteLength": 104}]
})";

Json& step_into(Json& parent, const std::string& step) {
  if (step[0] >= '0' && step[0] <= '9') {
    if (parent.array() == nullptr) parent = Json::Array();
    const std::size_t index = std::stoul(step);
    parent.array()->resize(std::max(parent.array()->size(), index + 1));
    return (*parent.array())[index];
  }
  if (parent.object() == nullptr) parent = Json::Object();
  for (JsonMember& member : *parent.object()) {
    if (member.name == step) return member.value;
  }
  parent.object()->push_back({step, Json()});
  return parent.object()->back().value;
}

std::string word_of(std::size_t number) {
  return bytes_of({static_cast<std::uint32_t>(number)});
}

}  // namespace

SmallAvatar::SmallAvatar() : document(must(parse_json(small_document))) {
  files["freckles.png"] = "freckles";
  files["small.bin"] = bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytes_of<std::uint16_t>({0, 1, 2, 0}) +
                       bytes_of<float>({0, 0, 0, 0, 0, 0, 0, 0.5F, 0}) +
                       bytes_of<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}) +
                       bytes_of<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0});
}

SmallAvatar& SmallAvatar::with(std::string_view path, std::string_view value) {
  Json* place = &document;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    place = &step_into(*place, std::string(path.substr(start, end - start)));
  }
  *place = must(parse_json(value));
  return *this;
}

std::string SmallAvatar::add_view(const std::string& bytes) {
  const std::size_t buffer = document.find("buffers")->array()->size();
  const std::size_t view = document.find("bufferViews")->array()->size();
  files[fmt::format("{}.bin", buffer)] = bytes;
  with(fmt::format("buffers/{}", buffer),
       fmt::format(R"({{"uri": "{}.bin", "byteLength": {}}})", buffer, bytes.size()));
  with(fmt::format("bufferViews/{}", view),
       fmt::format(R"({{"buffer": {}, "byteLength": {}}})", buffer, bytes.size()));
  return std::to_string(view);
}

std::string SmallAvatar::glb() const {
  std::string json = to_compact_text(SmallAvatar(*this).with("buffers/0/uri", "null").document);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string& binary = files.at("small.bin");
  const std::string chunks =
      word_of(json.size()) + "JSON" + json + word_of(binary.size()) + std::string("BIN\0", 4) + binary;
  return "glTF" + word_of(2) + word_of(12 + chunks.size()) + chunks;
}

Result<Gltf> SmallAvatar::open() {
  return open(to_text(document));
}

Result<Gltf> SmallAvatar::open(std::string bytes) {
  const FileReader beside = [this](std::string_view path) -> Result<std::string> {
    asked.emplace_back(path);
    const auto found = files.find(path);
    if (found == files.end()) return failure("", "does not exist");
    return found->second;
  };
  return Gltf::open(std::move(bytes), beside, report);
}

}  // namespace troupe::test
