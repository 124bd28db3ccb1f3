#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "console.hpp"
#include "export_casting.hpp"
#include "media/disk.hpp"
#include "missing_files.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::cli {
namespace {

class Checker {
 public:
  explicit Checker(const CheckArguments& arguments)
      : arguments_(arguments), exporting_(arguments.character, 0) {}

  void check_input(const fs::path& input, Assets& assets) {
    Report unlisted;
    const auto files = files_in(input, unlisted);
    add(unlisted, input);
    if (!files) return add(files.error(), input);
    Progress progress("Checking " + input.string(), static_cast<std::int64_t>(files->size()));
    for (const fs::path& file : *files) {
      Report report;
      const auto checked = check_file(file, file != input, assets, report);
      add(report, file);
      if (!checked) add(checked.error(), file);
      ++files_;
      progress.step();
    }
  }

  /// Says what can be known only once all the inputs are seen.
  Exit finish() {
    Report overall;
    check_groups(overall);
    unsought_.add_note(overall);
    add(overall, "troupe");
    tell_of_folded_notes();
    const bool failed = errors_ > 0 || (arguments_.strict && warnings_ > 0);
    if (failed || !is_quiet()) {
      print(fmt::format("{}: {}, {}\n", counted(files_, "file"), counted(errors_, "error"),
                        counted(warnings_, "warning")));
    }
    return failed ? Exit::bad_input : Exit::success;
  }

 private:
  Result<void> check_file(const fs::path& file, bool in_folder, Assets& assets, Report& report) {
    const auto bytes = read_input(file);
    if (!bytes) return failure(bytes.error());
    if (is_character_file(*bytes))
      return load_actor(media::disk(), file.has_parent_path() ? file : "." / file, {}, report)
          .map([](const Actor&) {});
    auto checked = check_score(file, *bytes, assets, report);
    if (checked) return checked;
    switch (vector_asset_kind(*bytes)) {
      case VectorAsset::group:
        return read_group(*bytes).map([&](const robot::Group& group) { groups_.emplace_back(file, group); });
      case VectorAsset::trigger_map: return read_trigger_map(*bytes).map([](const auto&) {});
      default:
        return in_folder && pass_over(file, *bytes, checked.error(), report) ? Result<void>() : checked;
    }
  }

  Result<void> check_score(const fs::path& file, std::string_view bytes, Assets& assets, Report& report) {
    const bool has_target = !arguments_.target.empty();
    Report said_again;
    auto imported =
        read_score(bytes, has_target ? said_again : report, reader_beside(file), clip_name_for(file));
    if (!imported) {
      report.items.insert(report.items.end(), said_again.items.begin(), said_again.items.end());
      return failure(imported.error());
    }
    const Document document{file, imported->format, std::move(imported->score)};
    auto checked =
        has_target ? check_export(document, bytes, assets, report) : check_playing(document, report);
    find_missing_files(document.score, file, assets, unsought_, report);
    add_clip_names(document.score, clips_);
    return checked;
  }

  Result<void> check_export(const Document& document, std::string_view bytes, Assets& assets,
                            Report& report) {
    return exporting_.choose(arguments_.target, document, report).and_then([&] {
      return check_for_target(bytes, arguments_.target,
                              exporting_.completed({arguments_.until, assets.sequence_lengths()}), report,
                              reader_beside(document.path), clip_name_for(document.path));
    });
  }

  Result<void> check_playing(const Document& document, Report& report) {
    troupe::check(document.score, report);
    if (arguments_.character.source.empty()) return {};
    return exporting_.casting().actor_for(document).map([&](const Actor* actor) {
      for (const Timeline& timeline : document.score.timelines) {
        if (const auto clip = bake(document.score, timeline.name))
          warn_of_missing_channels(*clip, actor->character.including({&*clip, 1}), report);
      }
    });
  }

  void check_groups(Report& overall) {
    if (groups_.empty()) return;
    if (!arguments_.assets.empty()) {
      Report ignored;  // These clips are not the ones being checked.
      for_each_document(arguments_.assets, ignored,
                        [&](const Document& document) { add_clip_names(document.score, clips_); });
    }
    if (clips_.empty()) {
      overall.note("", "the clips that groups name were not looked for, since no clips were given",
                   "check them together, or name their folder with --assets");
      return;
    }
    const std::vector<std::string_view> names(clips_.begin(), clips_.end());
    const std::set<std::string_view> present(names.begin(), names.end());
    for (const auto& [file, group] : groups_) {
      Report report;
      std::set<std::string_view> absent;
      for (const robot::GroupEntry& entry : group) {
        if (present.contains(entry.clip) || !absent.insert(entry.clip).second) continue;
        report.warn("", "its clip " + in_quotes(entry.clip) + " was not found",
                    did_you_mean(entry.clip, names));
      }
      add(report, file);
    }
  }

  void add(const Report& report, const fs::path& file) {
    errors_ += report.count(Severity::error);
    warnings_ += report.count(Severity::warning);
    for (const Diagnostic& finding : report.items) print_finding(finding, file);
  }

  /// A file that cannot be checked at all.
  void add(const Diagnostic& fault, const fs::path& file) {
    ++errors_;
    tell(fault, file);
  }

  const CheckArguments& arguments_;
  ExportCasting exporting_;
  std::size_t files_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  Unsought unsought_;
  std::vector<std::string> clips_;
  std::vector<std::pair<fs::path, robot::Group>> groups_;
};

}  // namespace

Exit check(const CheckArguments& arguments) {
  Checker checker(arguments);
  Assets assets;
  for (const fs::path input : arguments.inputs) {
    if (const auto moved = assets.move_to(input, arguments.assets); !moved) return refuse(moved.error());
    checker.check_input(input, assets);
  }
  return checker.finish();
}

}  // namespace troupe::cli
