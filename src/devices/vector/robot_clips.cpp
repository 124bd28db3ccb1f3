#include "devices/vector/robot_clips.hpp"

#include <algorithm>

#include "base/percent.hpp"
#include "formats/pictures/sprite_index.hpp"
#include "formats/vector/export.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::devices::vector {
namespace {

/// The robot would not say that it had rejected a clip, except in its own log.
Result<void> check_clip(const Score& score, const ExportOptions& options, Report& report) {
  Report found;
  troupe::vector::check_export(score, troupe::vector::Encoding::json, options, found);
  Result<void> verdict;
  for (Diagnostic& item : found.items) {
    if (item.severity == Severity::error && verdict) {
      verdict = failure(std::move(item));
    } else if (item.severity == Severity::error || !item.place.empty()) {
      // What has no place is said of the one file, which is not what the robot gets.
      report.items.push_back(std::move(item));
    }
  }
  return verdict;
}

Result<void> measure(RobotClip& clip, const ExportOptions& options) {
  Report ignored;
  const Result<Imported> read = read_score(clip.file_text(), ignored);
  if (!read) return failure(read.error());
  clip.sprites = pictures::sprites_named_in(read->score);
  for (const std::string_view blank : {SpriteKey::clear_asset, SpriteKey::empty_asset})
    std::erase(clip.sprites, blank);
  return bake(read->score, read->score.timelines.front().name, {.sequence_lengths = options.sequence_lengths})
      .map([&](const Clip& baked) { clip.length = baked.duration(); });
}

}  // namespace

std::string RobotClip::file_text() const {
  Json::Object file;
  file.push_back({name, keys});
  return to_text(std::move(file));
}

Result<std::vector<RobotClip>> clips_for_robot(const Score& score, const ExportOptions& options,
                                               Report& report) {
  Score alone = extract_timeline(score, options.only_clip);
  alone.extras.clear();
  Report told_already;
  Result<Json> file = check_clip(alone, options, report)
                          .and_then([&] { return troupe::vector::export_json(alone, options, told_already); })
                          .and_then(parse_json);
  if (!file) return failure(file.error());
  std::vector<RobotClip> clips;
  for (JsonMember& member : *file->object()) {
    clips.push_back({member.name, std::move(member.value)});
    if (auto measured = measure(clips.back(), options); !measured) return failure(measured.error());
  }
  return clips;
}

std::string console_word(std::string_view name) {
  std::string word = percent_encoded(name);
  std::replace(word.begin(), word.end(), '%', '_');
  if (word.starts_with('.')) word.insert(0, "_");
  return word;
}

}  // namespace troupe::devices::vector
