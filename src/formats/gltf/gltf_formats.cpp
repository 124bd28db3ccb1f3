#include "formats/gltf/gltf_formats.hpp"

#include "formats/gltf/container.hpp"
#include "formats/gltf/export.hpp"
#include "formats/gltf/import.hpp"
#include "formats/gltf/vrma_names.hpp"

namespace troupe {
namespace {

using gltf::Container;

/// Sound JSON is judged more strictly, because another format's clip may be named like one of glTF's lists.
bool is_gltf(const Source& source) {
  if (source.json == nullptr) return Gltf::recognises(source.bytes);
  const Json* asset = source.json->find("asset");
  return (asset != nullptr && asset->object() != nullptr) ||
         (source.json->find("accessors") != nullptr && source.json->find("bufferViews") != nullptr);
}

bool is_only_vrm_animation(const Json& document) {
  const Json* extensions = document.find("extensions");
  return extensions != nullptr && extensions->find(gltf::vrma::extension) != nullptr &&
         extensions->find("VRMC_vrm") == nullptr && extensions->find("VRM") == nullptr;
}

bool recognises_vrma(const Source& source) {
  if (source.json != nullptr) return is_gltf(source) && is_only_vrm_animation(*source.json);
  if (!gltf::is_glb(source.bytes)) return false;
  const Result<gltf::Chunks> chunks = gltf::split_chunks(source.bytes);
  return chunks && chunks->json.find(gltf::vrma::extension) != std::string_view::npos &&
         parse_json(chunks->json).map(is_only_vrm_animation).value_or(false);
}

bool recognises_avatar(const Source& source) {
  return is_gltf(source) && !recognises_vrma(source);
}

Result<Score> read(const Source& source, Report& report) {
  const Result<Gltf> file = Gltf::open(std::string(source.bytes), source.beside, report);
  if (!file) return failure(file.error());
  return gltf::import_animations(file->data(), report);
}

Result<std::string> write_binary(const Score& score, const ExportOptions& options, Report& report) {
  return gltf::export_into_avatar(score, Container::binary, options, report);
}

Result<std::string> write_text(const Score& score, const ExportOptions& options, Report& report) {
  return gltf::export_into_avatar(score, Container::json, options, report);
}

Result<std::string> write_vrm(const Score& score, const ExportOptions& options, Report& report) {
  if (options.avatar != nullptr && !options.avatar->avatar().vrm)
    report.warn("", "the avatar is no VRM, so neither is its copy",
                "write .glb, or name a VRM with --character");
  return write_binary(score, options, report);
}

constexpr Format avatar_format(std::string_view extension, decltype(Format::write) write) {
  return {.name = "gltf",
          .extension = extension,
          .most_bytes = limits::avatar_bytes,
          .recognises = recognises_avatar,
          .read = read,
          .write = write};
}

}  // namespace

const Format glb_format = avatar_format(".glb", write_binary);
const Format gltf_text_format = avatar_format(".gltf", write_text);
const Format vrm_format = avatar_format(".vrm", write_vrm);

const Format vrma_format{.name = "vrma",
                         .extension = ".vrma",
                         .recognises = recognises_vrma,
                         .read = read,
                         .write = gltf::export_vrma};

}  // namespace troupe
