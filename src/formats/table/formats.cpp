#include "troupe/formats/table/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "base/text.hpp"
#include "formats/ahap/ahap_format.hpp"
#include "formats/android/android_formats.hpp"
#include "formats/gltf/gltf_formats.hpp"
#include "formats/haptic/haptic_format.hpp"
#include "formats/hjif/hjif_format.hpp"
#include "formats/immersion/immersion_formats.hpp"
#include "formats/midi/midi_format.hpp"
#include "formats/rumble/rumble_formats.hpp"
#include "formats/table/file_kind.hpp"
#include "formats/table/platforms.hpp"
#include "formats/touch/passage.hpp"
#include "formats/troupe/troupe_format.hpp"
#include "formats/vector/vector_formats.hpp"
#include "formats/wav/wav_format.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe {
namespace {

// A file belongs to the first that recognises it, but see `open_file`.
constexpr std::array table{
    &troupe_format,      &glb_format,           &gltf_text_format, &vrm_format,         &vrma_format,
    &vector_json_format, &vector_bin_format,    &cozmo_bin_format, &ivs_format,         &ivt_format,
    &ahap_format,        &haptic_format,        &android_format,   &android_ahv_format, &kotlin_format,
    &rumble_format,      &web_vibration_format, &wav_format,       &hjif_format,        &midi_format,
};

void add_once(std::vector<std::string_view>& names, std::string_view name) {
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

std::string names_where(const std::function<bool(const Format&)>& wanted) {
  std::vector<std::string_view> names;
  for (const Format* format : table) {
    if (wanted(*format)) add_once(names, format->name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

bool can_write(const Format& format) {
  return format.write != nullptr;
}

bool can_read(const Format& format) {
  return format.read != nullptr;
}

// A file whose format is known, with its JSON if it has any.
struct OpenFile {
  std::string_view bytes;
  std::optional<Json> json;
  FileReader beside;
  std::string_view name;
  const Format* format = nullptr;

  [[nodiscard]] Source source() const {
    return {bytes, json ? &*json : nullptr, beside, name.empty() ? "touch" : name};
  }
};

Result<OpenFile> open_file(std::string_view bytes, const FileReader& beside, std::string_view name) {
  const bool is_large = bytes.size() > limits::file_bytes;
  OpenFile file{.bytes = bytes, .beside = beside, .name = name};
  std::optional<Diagnostic> syntax_error;
  if (!is_large && looks_like_json(bytes)) {
    if (Result<Json> json = parse_json(bytes)) {
      file.json = std::move(*json);
    } else {
      syntax_error = std::move(json.error());
    }
  }
  // The robot's files have no signature, so its formats are asked last.
  auto asked = table;
  std::stable_partition(asked.begin(), asked.end(),
                        [](const Format* format) { return format->target != "vector"; });
  // A format may claim text that is not quite JSON, so a syntax error waits until all have been asked.
  for (const Format* format : asked) {
    if (!can_read(*format) || bytes.size() > format->most_bytes || !format->recognises(file.source()))
      continue;
    file.format = format;
    return file;
  }
  if (is_large)
    return failure({}, fmt::format("the file is larger than the limit of {} MiB", limits::file_bytes >> 20));
  if (syntax_error) return failure(std::move(*syntax_error));
  return failure({}, what_it_seems(file.source()),
                 "the formats that can be read are " + names_where(can_read));
}

bool serves(const Format& format, std::string_view target) {
  return equal_ignoring_case(format.name, target) ||
         (!format.target.empty() && equal_ignoring_case(format.target, target));
}

const Format* find_writable(std::string_view name) {
  const auto* found = std::find_if(table.begin(), table.end(), [&](const Format* format) {
    return can_write(*format) &&
           (equal_ignoring_case(format->name, name) || equal_ignoring_case(format->extension, name));
  });
  return found == table.end() ? nullptr : *found;
}

// Of a device's formats, one that holds a whole score is the one to judge it by.
Result<const Format*> export_format_for(std::string_view target) {
  const Format* best = nullptr;
  for (const Format* format : table) {
    if (!can_write(*format) || !serves(*format, target)) continue;
    if (best == nullptr || best->one_clip_per_file) best = format;
  }
  if (best != nullptr) return best;
  return failure({}, fmt::format("there is no target called {}", in_quotes(target)),
                 fmt::format("the targets are {}", fmt::join(targets(), ", ")));
}

// A refusal to export is a finding about the file, not a failure to check it.
void check_export(const Score& score, const Format& format, const ExportOptions& options, Report& report) {
  if (format.check_export != nullptr) return format.check_export(score, options, report);
  const auto check_one = [&](const Score& part) {
    if (const auto bytes = format.write(part, options, report); !bytes) report.items.push_back(bytes.error());
    return true;
  };
  const bool has_file_each = format.touch_only && format.one_clip_per_file && options.only_clip.empty();
  const auto clips =
      has_file_each ? touch::timelines_with_touch(score, format.name) : std::vector<std::string>();
  if (clips.size() < 2) check_one(score);
  if (clips.size() >= 2) touch::for_each_part(score, clips, check_one);
}

// The reader, the player and the device may each come upon the same fault. The message that goes on to say
// more, such as how many others there are, is the one that stays.
void add_each_once(const Report& found, Report& report) {
  std::set<std::string> lines;
  for (const Diagnostic& item : found.items) lines.insert(to_string(item));
  std::set<std::string> seen;
  for (const Diagnostic& item : found.items) {
    const std::string line = to_string(item);
    const auto longer = lines.lower_bound(line + " (");
    if (longer != lines.end() && longer->starts_with(line + " (")) continue;
    if (seen.insert(line).second) report.items.push_back(item);
  }
}

Result<void> check_file(const OpenFile& file, std::string_view target, const Format& export_format,
                        const ExportOptions& options, Report& report) {
  const Result<Score> score = file.format->read(file.source(), report);
  if (!score) return failure(score.error());
  check(*score, report);
  if (serves(*file.format, target) && file.format->check != nullptr) {
    return file.format->check(file.source(), options, report);
  }
  check_export(*score, export_format, options, report);
  return {};
}

}  // namespace

Result<Imported> read_score(std::string_view bytes, Report& report, const FileReader& beside) {
  return read_score(bytes, report, beside, {});
}

Result<Imported> read_score(std::string_view bytes, Report& report, const FileReader& beside,
                            std::string_view name) {
  const Result<OpenFile> file = open_file(bytes, beside, name);
  if (!file) return failure(file.error());
  Result<Score> score = file->format->read(file->source(), report);
  if (!score) return failure(std::move(score.error()));
  return Imported{file->format->name, std::move(*score)};
}

Result<std::string> write_score(const Score& score, std::string_view format, const ExportOptions& options,
                                Report& report) {
  const Format* writer = find_writable(format_for(format));
  if (writer == nullptr) {
    return failure({}, fmt::format("the format {} cannot be written", in_quotes(format)),
                   "the formats that can be written are " + names_where(can_write));
  }
  Result<std::string> bytes = writer->write(score, options, report);
  if (bytes && bytes->size() > writer->most_bytes) {
    return failure(
        {},
        fmt::format("the file would be larger than the limit of {} MiB, so it could not be read back",
                    writer->most_bytes >> 20),
        "write fewer clips at a time");
  }
  return bytes;
}

Result<void> check_for_target(std::string_view bytes, std::string_view target, const ExportOptions& options,
                              Report& report, const FileReader& beside) {
  return check_for_target(bytes, target, options, report, beside, {});
}

Result<void> check_for_target(std::string_view bytes, std::string_view target, const ExportOptions& options,
                              Report& report, const FileReader& beside, std::string_view name) {
  target = format_for(target);
  const Result<const Format*> export_format = export_format_for(target);
  if (!export_format) return failure(export_format.error());
  const Result<OpenFile> file = open_file(bytes, beside, name);
  if (!file) return failure(file.error());
  Report found;
  Result<void> checked = check_file(*file, target, **export_format, options, found);
  add_each_once(found, report);
  return checked;
}

std::vector<std::string_view> targets() {
  std::vector<std::string_view> names;
  for (const Format* format : table) {
    if (!can_write(*format)) continue;
    if (!format->target.empty()) add_once(names, format->target);
    add_once(names, format->name);
  }
  return names;
}

std::vector<FormatInfo> formats() {
  std::vector<FormatInfo> infos;
  infos.reserve(table.size());
  for (const Format* format : table) {
    infos.push_back({format->name, format->extension, can_write(*format), format->one_clip_per_file,
                     can_read(*format), format->touch_only});
  }
  return infos;
}

}  // namespace troupe
