#include "formats/troupe/troupe_format.hpp"

#include <algorithm>
#include <array>

#include "formats/troupe/document.hpp"
#include "formats/troupe/waveforms.hpp"
#include "score/rules.hpp"

namespace troupe {
namespace {

using troupe_file::present_version;
using troupe_file::version_member;

// A new version of the format raises `present_version` and adds one function here, which rewrites a document
// of the version before. The first turns version 1 into version 2.
using Upgrade = void (*)(Json& document);
constexpr std::array<Upgrade, present_version - 1> upgrades{};

// Vector's JSON is an object of lists, named after its clips, so a member's name alone proves nothing.
bool recognises(const Source& source) {
  if (source.json == nullptr) return false;
  const Json* version = source.json->find(version_member);
  if (version != nullptr && version->array() == nullptr) return true;
  const Json* timelines = source.json->find("timelines");
  if (timelines == nullptr) return false;
  const Json::Array* list = timelines->array();
  return list == nullptr || list->empty() || list->front().find("tracks") != nullptr;
}

Result<Score> read_present(const Json& document, Report& report) {
  Report found;
  Result<Score> score = troupe_file::read_document(document, found).and_then([&](troupe_file::Draft draft) {
    return troupe_file::keep_valid(std::move(draft), found);
  });
  if (score && score->timelines.empty()) {  // If an error left nothing to play, it is the failure.
    const auto is_error = [](const Diagnostic& item) { return item.severity == Severity::error; };
    if (const auto first = std::find_if(found.items.begin(), found.items.end(), is_error);
        first != found.items.end()) {
      score = failure(std::move(*first));
      found.items.erase(first);
    }
  }
  report.items.insert(report.items.end(), found.items.begin(), found.items.end());
  return score;
}

Result<Score> read(const Source& source, Report& report) {
  const Result<int> version = format_version(*source.json, version_member, present_version, "the score");
  if (!version) return failure(version.error());
  const auto with_waveforms = [&](Score&& score) {
    troupe_file::load_waveforms(score, source.beside, report);
    return std::move(score);
  };
  if (*version == present_version) return read_present(*source.json, report).map(with_waveforms);

  Json upgraded = *source.json;
  for (const Upgrade upgrade : std::span(upgrades).subspan(*version - 1)) upgrade(upgraded);
  return read_present(upgraded, report).map(with_waveforms);
}

Result<std::string> write(const Score& score, const ExportOptions& /*options*/, Report& report) {
  // A score that breaks a rule would not read back.
  if (const auto lengths = played_lengths(score); !lengths) return failure(lengths.error());
  return to_text(troupe_file::write_document(score, report));
}

}  // namespace

Result<Score> read_troupe_file(std::string_view bytes, Report& report) {
  const std::string remedy = "only .troupe files are read here, and `troupe convert` makes one of any other";
  if (bytes.size() > limits::file_bytes) return failure({}, "the file is larger than the limit of 256 MiB");
  Result<Json> json = parse_json(bytes);
  if (!json && json.error().remedy.empty()) json.error().remedy = remedy;
  if (!json) return failure(json.error());
  const Source source{.bytes = bytes, .json = &*json};
  if (!recognises(source)) return failure({}, "this is no .troupe file", remedy);
  return read(source, report);
}

const Format troupe_format{
    .name = "troupe", .extension = ".troupe", .recognises = recognises, .read = read, .write = write};

}  // namespace troupe
