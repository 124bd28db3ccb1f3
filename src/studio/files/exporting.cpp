#include "studio/files/exporting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/ahap/bundle.hpp"
#include "formats/table/file_names.hpp"
#include "formats/touch/passage.hpp"
#include "score/file_paths.hpp"
#include "studio/files/exporting_cast.hpp"

namespace troupe::studio {
namespace {

std::string_view family_of(const FormatInfo& format) {
  if (format.touch_only) return "touch";
  const ExportBody body = body_for_export(format.name);
  if (body == ExportBody::none) return "score";
  return body == ExportBody::robot ? "robot" : "avatar";
}

Json writable_formats() {
  Json::Array all;
  for (const FormatInfo& format : formats()) {
    if (format.writable)
      all.emplace_back(Json::Object{
          {"name", format.name}, {"extension", format.extension}, {"family", family_of(format)}});
  }
  return all;
}

/// One export. Its files go end to end into the call's reply, and what it has to say into the call's report.
class Export {
 public:
  Export(Call& call, const Shelf& shelf, const FormatInfo& format, ExportOptions options)
      : call_(call), shelf_(shelf), format_(format), options_(std::move(options)) {}

  /// `stem` is for a file that holds it all.
  void write(Score score, const std::string& stem) {
    if (!format_.one_clip_per_file) return add(score, stem);
    if (!format_.touch_only) return write_robot_clips(score, stem);
    std::vector<std::string> clips = touch::timelines_with_touch(score, format_.name);
    if (!options_.only_clip.empty())
      std::erase_if(clips, [&](const std::string& clip) { return clip != options_.only_clip; });
    if (clips.empty()) return add(score, stem);  // The format says why it cannot.
    if (format_.name == "ahap")
      ahap::bundle_audio(score, [&](const std::string& path) { return carry(path); });
    touch::for_each_part(score, clips, [&](const Score& part) {
      options_.only_clip = part.timelines[0].name;
      add(part, options_.only_clip);
      return true;
    });
  }

  /// Keeps an export from taking the name of a file that it is made from.
  void spare(const std::string& path) { taken_.insert(lower_case(paths::filename(path))); }

  Json::Array files;

 private:
  /// A timeline that is too long for one clip becomes several, which only an export of the whole can tell.
  void write_robot_clips(const Score& score, const std::string& stem) {
    const auto whole = encode(score, stem, call_.report);
    if (!whole) return;
    Report told;
    const Score parts = need(read_score(*whole, told)).score;
    if (parts.timelines.size() == 1)
      return add_file(claim(parts.timelines[0].name, format_.extension), *whole);
    // What is said of the whole, with no place, is not true of the files.
    std::erase_if(call_.report.items, [](const Diagnostic& loss) { return loss.place.empty(); });
    options_.only_clip.clear();
    for (const Timeline& timeline : parts.timelines) {
      add_file(claim(timeline.name, format_.extension),
               need(encode(extract_timeline(parts, timeline.name), timeline.name, told)));
    }
  }

  Result<std::string> encode(const Score& score, const std::string& stem, Report& report) {
    options_.name = stem;
    Result<std::string> bytes = write_score(score, format_.extension, options_, report);
    if (!bytes) report.items.push_back(bytes.error());
    return bytes;
  }

  void add(const Score& score, const std::string& stem) {
    if (const auto bytes = encode(score, stem, call_.report))
      add_file(claim(stem, format_.extension), *bytes);
  }

  /// Sends a sound along, and gives its name there.
  std::optional<std::string> carry(const std::string& path) {
    const Result<std::string> bytes = shelf_.read(paths::beside(call_.text("path"), path));
    if (!bytes) {
      warn_of(call_.report, bytes.error(), "the sound does not come with the pattern");
      return std::nullopt;
    }
    taken_.erase(lower_case(paths::filename(path)));
    const std::string name = claim(paths::stem(path), paths::extension(path));
    add_file(name, *bytes);
    return name;
  }

  std::string claim(std::string_view wanted, std::string_view extension) {
    const std::string stem = safe_stem(wanted);
    std::string name = stem + std::string(extension);
    const auto is_free = [&] {
      return !taken_.contains(lower_case(name)) && given_.insert(lower_case(name)).second;
    };
    for (int copy = 2; !is_free(); ++copy) name = fmt::format("{}-{}{}", stem, copy, extension);
    return name;
  }

  void add_file(const std::string& name, std::string_view bytes) {
    files.emplace_back(Json::Object{{"name", as_utf8(name)}, {"size", bytes.size()}});
    call_.reply.append(bytes);
  }

  Call& call_;
  const Shelf& shelf_;
  FormatInfo format_;
  ExportOptions options_;
  std::set<std::string> taken_;  // Both are in lower case, since some file systems ignore it.
  std::set<std::string> given_;
};

}  // namespace

Exporting::Exporting(Commands& commands, const Shelf& shelf, const Editor& editor, const Assets& assets,
                     const Casting& casting) {
  commands["exporting.formats"] = [](Call&) { return writable_formats(); };
  // "path" is where the score is saved, and "source" what it was read from. A refusal is in the report.
  commands["exporting.run"] = [&shelf, &editor, &assets, &casting](Call& call) {
    const std::optional<FormatInfo> format = format_by_name("any" + call.text("extension"));
    if (!format) refuse("no format has the extension " + in_quotes(call.text("extension")));
    const bool is_all = call.flag("all");
    const std::string& shown = editor.timeline().name;
    Score score = is_all ? editor.score() : extract_timeline(editor.score(), shown);

    StageCast cast(shelf, assets, casting);
    ExportOptions options = need(cast.options_for(format->name, score, call.text("source"), call.report));
    if (call.has("until_ms")) options.until = call.time("until_ms");
    if (options.until && *options.until <= Time{}) refuse("the end time must be above zero");
    if (!is_all) options.only_clip = shown;

    Export made(call, shelf, *format, std::move(options));
    made.spare(call.text("path"));
    made.spare(casting.model_source());
    for_each_path(score, [&](const std::string& path) { made.spare(path); });
    made.write(std::move(score), is_all ? paths::stem(call.text("path")) : shown);
    const Actor* performer = cast.performer();
    return Json(Json::Object{
        {"files", std::move(made.files)},
        {"performer", performer != nullptr ? Json(name_of_character(performer->source)) : Json()}});
  };
}

}  // namespace troupe::studio
