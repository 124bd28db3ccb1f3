#include "production/checker.hpp"

#include <set>

#include "base/text.hpp"
#include "disk/disk.hpp"
#include "production/export_casting.hpp"
#include "production/missing_files.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::production {
namespace {

class Checker {
 public:
  Checker(const CheckArguments& arguments, Listener& listener, Listener& findings)
      : arguments_(arguments),
        listener_(listener),
        findings_(findings),
        exporting_(arguments.character, 0, listener) {}

  void check_input(const fs::path& input, Assets& assets) {
    Report unlisted;
    const auto files = files_in(input, unlisted);
    add(unlisted, input);
    if (!files) return add(files.error(), input);
    const auto meter =
        listener_.begin("Checking " + input.string(), static_cast<std::int64_t>(files->size()));
    for (const fs::path& file : *files) {
      check_one(file, read_input(file), file != input, assets);
      meter->step(1);
    }
  }

  void check_one(const fs::path& file, const Result<std::string>& bytes, bool in_folder, Assets& assets) {
    Report report;
    const auto checked = check_file(file, bytes, in_folder, assets, report);
    add(report, file);
    if (!checked) add(checked.error(), file);
    ++tally_.files;
  }

  /// Says what can be known only once all the inputs are seen.
  Tally finish() {
    Report overall;
    check_groups(overall);
    unsought_.add_note(overall);
    add(overall, "troupe");
    return tally_;
  }

 private:
  Result<void> check_file(const fs::path& file, const Result<std::string>& bytes, bool in_folder,
                          Assets& assets, Report& report) {
    if (!bytes) return failure(bytes.error());
    if (is_character_file(*bytes))
      return load_actor(disk(), file.has_parent_path() ? file : "." / file, {}, report).map([](const Actor&) {
      });
    auto checked = check_score(file, *bytes, assets, report);
    if (checked) return checked;
    switch (vector_asset_kind(*bytes)) {
      case VectorAsset::group:
        return read_group(*bytes).map([&](const robot::Group& group) { groups_.emplace_back(file, group); });
      case VectorAsset::trigger_map: return read_trigger_map(*bytes).map([](const auto&) {});
      default:
        if (in_folder && pass_over(file, *bytes, checked.error(), report)) return {};
        if (const auto hint = hint_for_a_world(file)) checked.error().remedy = *hint;
        return checked;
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
      for_each_document(arguments_.assets, listener_, ignored,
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
    tally_.errors += report.count(Severity::error);
    tally_.warnings += report.count(Severity::warning);
    findings_.tell(report, file);
  }

  /// A file that cannot be checked at all.
  void add(const Diagnostic& fault, const fs::path& file) {
    ++tally_.errors;
    listener_.tell(fault, file);
  }

  const CheckArguments& arguments_;
  Listener& listener_;
  Listener& findings_;
  ExportCasting exporting_;
  Tally tally_;
  Unsought unsought_;
  std::vector<std::string> clips_;
  std::vector<std::pair<fs::path, robot::Group>> groups_;
};

}  // namespace

Result<Tally> check_inputs(const CheckArguments& arguments, Listener& listener, Listener& findings) {
  Checker checker(arguments, listener, findings);
  Assets assets(listener);
  for (const fs::path input : arguments.inputs) {
    if (const auto moved = assets.move_to(input, arguments.assets); !moved) return failure(moved.error());
    checker.check_input(input, assets);
  }
  return checker.finish();
}

Result<Tally> check_bytes(const fs::path& file, std::string bytes, const CheckArguments& arguments,
                          Listener& listener, Listener& findings) {
  return Assets::open(file, arguments.assets, listener).map([&](Assets&& assets) {
    Checker checker(arguments, listener, findings);
    checker.check_one(file, std::move(bytes), false, assets);
    return checker.finish();
  });
}

}  // namespace troupe::production
