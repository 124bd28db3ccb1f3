#include <fmt/core.h>

#include <algorithm>

#include "assets.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"
#include "troupe/media/files.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::cli {
namespace {

/// Each file that a score needs and that is missing, once. Sprites and sounds are looked for only if the user
/// has a folder of them.
class MissingFiles {
 public:
  MissingFiles(const fs::path& score_file, Assets& assets, Report& report)
      : folder_(score_file.parent_path()), assets_(assets), report_(report) {}

  void find_in(const Score& score) {
    for (const Timeline& timeline : score.timelines) {
      for (const Track* track : playing_tracks(timeline)) {
        for_each_item(*track, [&](const auto& item) { look_for(item, {timeline, *track, item.time}); });
      }
    }
  }

 private:
  struct Place {
    const Timeline& timeline;
    const Track& track;
    Time time;

    [[nodiscard]] std::string text() const { return place_of(timeline.name, track.name, time); }
  };

  template <class Item>
  void look_for(const Item& /*needs_no_file*/, const Place& /*place*/) {}
  void look_for(const SpriteKey& key, const Place& place) { look_for_sprite(key.asset, place); }
  void look_for(const Flipbook& flipbook, const Place& place) { look_for_sprite(flipbook.sequence, place); }

  void look_for(const Media& media, const Place& place) {
    std::error_code ignored;
    if (fs::is_regular_file(folder_ / media.path, ignored)) return;
    report_.warn(place.text(), "its file " + in_quotes(media.path) + " is missing");
  }

  void look_for(const SoundCue& cue, const Place& place) {
    for (const auto& group : cue.groups) {
      for (const SoundChoice& choice : group) {
        if (!sounds_.insert(choice.sound.id).second || assets_.sounds().empty()) continue;
        if (assets_.sounds().find(choice.sound) == nullptr)
          assets_.warn_of_sound(choice.sound, place.text(), report_);
      }
    }
  }

  void look_for_sprite(std::string_view name, const Place& place) {
    if (!sprites_.insert(name).second || !assets_.has_sprites()) return;
    if (!assets_.sequence_lengths()(name)) assets_.warn_of_sprite(name, place.text(), report_);
  }

  fs::path folder_;
  Assets& assets_;
  Report& report_;
  std::set<std::uint32_t> sounds_;
  std::set<std::string_view> sprites_ = {SpriteKey::clear_asset, SpriteKey::empty_asset};
};

Result<void> check_score(const fs::path& file, std::string_view bytes, const CheckArguments& arguments,
                         Assets& assets, Report& report) {
  if (!arguments.target.empty()) {
    return check_for_target(bytes, arguments.target, {arguments.until, assets.sequence_lengths()}, report);
  }
  return read_score(bytes, report).map([&](const Imported& imported) {
    troupe::check(imported.score, report);
    MissingFiles(file, assets, report).find_in(imported.score);
  });
}

Result<void> check_file(const fs::path& file, bool in_folder, const CheckArguments& arguments, Assets& assets,
                        Report& report) {
  const auto bytes = media::read_file(file);
  if (!bytes) return failure(bytes.error());
  auto checked = check_score(file, *bytes, arguments, assets, report);
  if (checked) return checked;
  switch (vector_asset_kind(*bytes)) {
    case VectorAsset::group: return read_group(*bytes).map([](const auto&) {});
    case VectorAsset::trigger_map: return read_trigger_map(*bytes).map([](const auto&) {});
    case VectorAsset::none: return checked;
    default: return in_folder ? Result<void>() : checked;
  }
}

/// Findings are this command's results, so they go to standard output.
struct Tally {
  std::size_t files = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;

  void add(Report& report, const fs::path& file) {
    errors += report.count(Severity::error);
    warnings += report.count(Severity::warning);
    for (Diagnostic& finding : report.items) {
      finding.file = file.string();
      print(to_string(finding) + "\n");
    }
  }

  /// A file that cannot be checked at all.
  void add(const Diagnostic& fault, const fs::path& file) {
    ++errors;
    tell(fault, file);
  }
};

}  // namespace

Exit check(const CheckArguments& arguments) {
  Tally tally;
  for (const fs::path input : arguments.inputs) {
    auto assets = Assets::open(input, arguments.assets);
    if (!assets) return refuse(assets.error());
    const auto files = files_in(input);
    if (!files) {
      tally.add(files.error(), input);
      continue;
    }
    Progress progress("Checking " + input.string(), static_cast<std::int64_t>(files->size()));
    for (const fs::path& file : *files) {
      Report report;
      const auto checked = check_file(file, file != input, arguments, *assets, report);
      tally.add(report, file);
      if (!checked) tally.add(checked.error(), file);
      ++tally.files;
      progress.step();
    }
  }
  print(fmt::format("{}: {}, {}\n", counted(tally.files, "file"), counted(tally.errors, "error"),
                    counted(tally.warnings, "warning")));
  return tally.errors > 0 || (arguments.strict && tally.warnings > 0) ? Exit::bad_input : Exit::success;
}

}  // namespace troupe::cli
