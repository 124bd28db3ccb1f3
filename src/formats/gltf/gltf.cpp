#include "troupe/formats/gltf/gltf.hpp"

#include "base/text.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/read_avatar.hpp"
#include "formats/gltf/reading.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

Result<void> check_version(const Json& json) {
  const Json* asset = json.find("asset");
  const Json* version = asset != nullptr ? asset->find("version") : nullptr;
  if (version == nullptr) return failure("asset", "the file does not say which version of glTF it is");
  const std::string text = version->string() != nullptr ? *version->string() : to_compact_text(*version);
  if (text == "2" || text.starts_with("2.")) return {};
  return failure("asset", "this is version " + in_quotes(text) + " of glTF", "save it as glTF 2.0");
}

Result<Json> parse_document(std::string_view file, const gltf::Chunks& chunks) {
  Result<Json> json = parse_json(chunks.json);
  if (!json && gltf::is_glb(file)) json.error().place.insert(0, "JSON chunk, ");
  if (!json) return json;
  if (const Result<void> version = check_version(*json); !version) return failure(version.error());
  return json;
}

Result<gltf::Chunks> chunks_within_limit(std::string_view bytes) {
  if (bytes.size() > limits::avatar_bytes) return failure("", "the avatar is larger than the limit of 1 GiB");
  return gltf::split_chunks(bytes);
}

}  // namespace

bool Gltf::recognises(std::string_view bytes) {
  return gltf::is_glb(bytes) || gltf::is_gltf_text(bytes);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): taking the bytes frees them as soon as they are read.
Result<Gltf> Gltf::open(std::string bytes, const FileReader& beside, Report& report) {
  const Result<gltf::Chunks> chunks = chunks_within_limit(bytes);
  if (!chunks) return failure(chunks.error());
  Result<Json> json = parse_document(bytes, *chunks);
  if (!json) return failure(json.error());

  auto file = std::make_shared<Data>();
  file->json = std::move(*json);
  file->other_chunks = chunks->others;
  file->beside = beside;
  gltf::Survey survey(file->json, report);
  gltf::read_buffers(survey, chunks->binary, *file);
  if (!survey.fault()) gltf::read_views(survey, *file);
  if (!survey.fault()) gltf::read_accessors(survey, *file);
  if (!survey.fault()) gltf::check_parts(survey, *file);
  if (!survey.fault()) gltf::read_nodes(survey, *file);
  if (!survey.fault()) gltf::widen_shapes(survey, *file);
  if (!survey.fault()) gltf::read_materials(survey, *file);
  if (!survey.fault()) gltf::read_vrm(survey, *file);
  if (const auto& fault = survey.fault()) return failure(*fault);
  return Gltf(std::move(file));
}

const Avatar& Gltf::avatar() const {
  return data_->avatar;
}

Result<Avatar> read_avatar(std::string_view bytes, Report& report) {
  const Result<Json> json = chunks_within_limit(bytes).and_then(
      [&](const gltf::Chunks& chunks) { return parse_document(bytes, chunks); });
  if (!json && !Gltf::recognises(bytes))
    return failure({}, "this is no avatar", "give a glTF, GLB or VRM file, or its JSON");
  if (!json) return failure(json.error());

  Gltf::Data file;
  gltf::Survey survey(*json, report);
  if (!survey.fault()) gltf::read_nodes(survey, file);
  if (!survey.fault()) gltf::read_materials(survey, file);
  if (!survey.fault()) gltf::read_vrm(survey, file);
  if (const auto& fault = survey.fault()) return failure(*fault);
  return std::move(file.avatar);
}

}  // namespace troupe
