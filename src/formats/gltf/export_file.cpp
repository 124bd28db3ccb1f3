#include "formats/gltf/export_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/gltf/animation.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/uri.hpp"

namespace troupe::gltf {
namespace {

constexpr int float_component = 5126;

Json& member_of(Json::Object& parent, std::string_view name) {
  const auto found = std::find_if(parent.begin(), parent.end(),
                                  [&](const JsonMember& member) { return member.name == name; });
  if (found != parent.end()) return found->value;
  parent.push_back({std::string(name), {}});
  return parent.back().value;
}

std::size_t append(Json::Array& list, Json value) {
  list.push_back(std::move(value));
  return list.size() - 1;
}

void add_once(Json::Array& list, std::string_view name) {
  if (std::find(list.begin(), list.end(), Json(name)) == list.end()) list.emplace_back(name);
}

void pad(std::string& bytes, char filler) {
  bytes.append((4 - bytes.size() % 4) % 4, filler);
}

void append_word(std::string& bytes, std::size_t word) {
  append_little_endian(bytes, static_cast<std::int64_t>(word), 4);
}

std::string data_uri(std::string_view bytes) {
  return "data:application/octet-stream;base64," + to_base64(bytes);
}

std::string glb(std::string text, std::string binary, std::string_view other_chunks) {
  pad(text, ' ');
  pad(binary, '\0');
  const std::size_t size = file_header_bytes + chunk_header_bytes + text.size() + other_chunks.size() +
                           (binary.empty() ? 0 : chunk_header_bytes + binary.size());
  std::string bytes = "glTF";
  bytes.reserve(size);
  append_word(bytes, 2);
  append_word(bytes, size);
  append_word(bytes, text.size());
  bytes.append("JSON").append(text);
  if (!binary.empty()) {
    append_word(bytes, binary.size());
    bytes.append("BIN\0", 4).append(binary);
  }
  bytes.append(other_chunks);
  return bytes;
}

/// Empty if it is of no kind that glTF knows.
std::string_view media_type_of(std::string_view image) {
  if (image.starts_with("\x89PNG")) return "image/png";
  if (image.starts_with("\xff\xd8")) return "image/jpeg";
  if (image.starts_with("RIFF")) return "image/webp";
  if (image.starts_with("\xabKTX")) return "image/ktx2";
  if (image.starts_with("DDS ")) return "image/vnd-ms.dds";
  return image.size() > 12 && image.substr(4).starts_with("ftypavi") ? "image/avif" : "";
}

Json target_of(const Property& property) {
  if (property.path != Path::pointer)
    return Json::Object{{"node", property.index},
                        {"path", node_paths[static_cast<std::size_t>(property.path)]}};
  Json::Object target{{"path", "pointer"}};
  set(object_in(object_in(target, "extensions"), pointer_extension), "pointer",
      fmt::format("/materials/{}{}", property.index, property.value->pointer));
  return target;
}

}  // namespace

Json::Object& object_in(Json::Object& parent, std::string_view name) {
  Json& member = member_of(parent, name);
  if (member.object() == nullptr) member = Json::Object();
  return *member.object();
}

Json::Array& array_in(Json::Object& parent, std::string_view name) {
  Json& member = member_of(parent, name);
  if (member.array() == nullptr) member = Json::Array();
  return *member.array();
}

OutputFile OutputFile::copy_of(const Gltf::Data& file, Report& report) {
  OutputFile copy(*file.json.object());
  copy.buffers_ = file.buffers;
  copy.other_chunks_ = file.other_chunks;
  for (std::size_t i = 0; i < copy.buffers_.size(); ++i) {
    Json& buffer = array_in(copy.document_, "buffers")[i];
    if (!copy.buffers_[i].empty() || buffer.find("uri") == nullptr) continue;
    // Without the file that stood in for compressed data, a reader must know the compression.
    remove_member(*buffer.object(), "uri");
    for (const JsonMember& compression : Json::Object(object_in(*buffer.object(), "extensions"))) {
      add_once(array_in(copy.document_, "extensionsRequired"), compression.name);
      report.warn(
          fmt::format("buffer {}", i),
          fmt::format("this uncompressed fallback is not copied, so {} is now required", compression.name));
    }
  }
  copy.embed_images(file, report);
  return copy;
}

void OutputFile::embed_images(const Gltf::Data& file, Report& report) {
  const Json* images = file.json.find("images");
  if (images == nullptr || images->array() == nullptr) return;
  for (std::size_t i = 0; i < images->array()->size(); ++i) {
    const Json* uri = (*images->array())[i].find("uri");
    if (uri == nullptr || uri->string() == nullptr || is_data_uri(*uri->string())) continue;
    const Result<std::string> bytes = read_image(file, i);
    const std::string_view type = bytes ? media_type_of(*bytes) : "";
    if (type.empty()) {
      report.warn(fmt::format("image {}", i),
                  fmt::format("{} is not embedded, since {}", in_quotes(*uri->string()),
                              bytes ? "it is no kind of picture that glTF knows" : bytes.error().cause),
                  "keep it beside the copy");
      continue;
    }
    const std::size_t view = add_view(*bytes);
    Json::Object& image = *array_in(document_, "images")[i].object();
    remove_member(image, "uri");
    set(image, "bufferView", view);
    set(image, "mimeType", type);
  }
}

void OutputFile::declare_extension(std::string_view name) {
  add_once(array_in(document_, "extensionsUsed"), name);
}

std::size_t OutputFile::add_view(std::string_view bytes) {
  const auto stored =
      std::find_if(buffers_.begin(), buffers_.end(), [](const auto& b) { return !b.empty(); });
  const auto index = static_cast<std::size_t>(stored - buffers_.begin());
  Json::Array& buffers = array_in(document_, "buffers");
  if (index == buffers_.size()) {
    buffers_.emplace_back();
    buffers.emplace_back(Json::Object());
  }
  std::string& buffer = buffers_[index];
  pad(buffer, '\0');
  const std::size_t offset = buffer.size();
  buffer.append(bytes);
  return append(array_in(document_, "bufferViews"),
                Json::Object{{"buffer", index}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t OutputFile::add_accessor(std::span<const float> numbers, std::size_t width, Json::Object bounds) {
  const std::size_t view = add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
  Json::Object accessor{{"bufferView", view},
                        {"componentType", float_component},
                        {"count", numbers.size() / width},
                        {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}};
  for (JsonMember& bound : bounds) accessor.push_back(std::move(bound));
  return append(array_in(document_, "accessors"), std::move(accessor));
}

Json OutputFile::add_sampler(const RecordedTrack& track) {
  const std::vector<float>& seconds = track.keys.seconds;
  const std::size_t input =
      add_accessor(seconds, 1, {{"min", Json::Array{seconds.front()}}, {"max", Json::Array{seconds.back()}}});
  const bool is_list = track.property.path == Path::weights;
  const std::size_t output = add_accessor(track.keys.values, is_list ? 1 : track.property.rest.size());
  return Json::Object{{"input", input}, {"output", output}, {"interpolation", "LINEAR"}};
}

void OutputFile::add_animation(const std::string& name, std::span<const RecordedTrack> tracks,
                               std::optional<std::size_t> index) {
  Json::Array samplers;
  Json::Array channels;
  std::vector<const RecordedTrack*> stored;  // By sampler. A face, its teeth and its eyes often move alike.
  for (const RecordedTrack& track : tracks) {
    const auto same = std::find_if(stored.begin(), stored.end(), [&](const RecordedTrack* other) {
      return other->property.path == track.property.path && other->keys == track.keys;
    });
    const auto sampler = static_cast<std::size_t>(same - stored.begin());
    if (sampler == stored.size()) {
      stored.push_back(&track);
      samplers.push_back(add_sampler(track));
    }
    channels.emplace_back(Json::Object{{"sampler", sampler}, {"target", target_of(track.property)}});
  }
  Json::Array& animations = array_in(document_, "animations");
  Json& slot = index ? animations[*index] : animations.emplace_back();
  Json::Object animation{
      {"name", name}, {"channels", std::move(channels)}, {"samplers", std::move(samplers)}};
  if (const Json* extras = slot.find("extras")) set(animation, "extras", *extras);
  slot = std::move(animation);
}

std::string OutputFile::finish(Container container, Report& report) && {
  std::string binary;
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    if (buffers_[i].empty()) continue;
    Json::Object& buffer = *array_in(document_, "buffers")[i].object();
    set(buffer, "byteLength", buffers_[i].size());
    if (i == 0 && container == Container::binary) {
      remove_member(buffer, "uri");
      binary = std::move(buffers_[i]);
    } else {
      set(buffer, "uri", data_uri(buffers_[i]));
    }
  }
  const Json document(std::move(document_));
  if (container == Container::binary) return glb(to_compact_text(document), std::move(binary), other_chunks_);
  if (!other_chunks_.empty())
    report.warn("", "the avatar's extra GLB chunks have no place in a text file", "write .glb to keep them");
  return to_text(document);
}

}  // namespace troupe::gltf
