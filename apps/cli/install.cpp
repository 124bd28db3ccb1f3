#include "install.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "devices/kinds.hpp"
#include "devices/vector/install/installer.hpp"
#include "production/export_casting.hpp"
#include "production/pick.hpp"
#include "production/playable.hpp"
#include "score/visit.hpp"

namespace troupe::cli {
namespace {

using namespace devices::vector;

/// `--on` also takes a robot as `play` does.
std::string without_kind(const std::string& robot) {
  const Result<devices::Choice> choice = devices::parse_choice(robot);
  const bool is_robot = choice && (choice->kind->name == "unlocked" || choice->kind->name == "vector");
  return is_robot ? choice->which : robot;
}

bool has_own_sound(const Pick& pick, Assets& assets) {
  bool found = false;
  const auto look_in = [&](const SoundCue& cue) {
    for (const auto& group : cue.groups) {
      for (const SoundChoice& choice : group) found = found || assets.sounds().find(choice.sound) != nullptr;
    }
  };
  for (const Timeline& timeline : extract_timeline(pick.document->score, pick.clip).timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      found = found || std::holds_alternative<Media>(track->content);
      for_each_item(*track, Overloaded{look_in, [](const auto& /*silent*/) {}});
    }
  }
  return found;
}

Diagnostic too_long_for_a_trigger(std::span<const RobotClip> parts) {
  return {.cause = fmt::format("the robot needs it in {} parts, and a trigger would play only the first {}",
                               parts.size(), to_string(parts[0].length)),
          .remedy = "shorten it, or leave out --trigger"};
}

class Installation {
 public:
  Installation(const InstallArguments& arguments, Assets& assets) : arguments_(arguments), assets_(assets) {}

  Exit run() {
    std::error_code ignored;
    // Undoing needs only the clip's name, and its file may be long gone.
    const bool is_named =
        arguments_.undo && (!arguments_.clip.empty() || !fs::exists(arguments_.input, ignored));
    if (is_named) return conclude(undo(arguments_.clip.empty() ? arguments_.input : arguments_.clip));

    const PlayArguments asked{.input = arguments_.input, .clip = arguments_.clip};
    const Playable playable = read_playable(asked, assets_, terminal());
    if (playable.has_faults || playable.documents.empty()) return Exit::bad_input;
    const Result<Pick> pick = choose_clip(playable.documents, asked, terminal());
    if (!pick) return refuse(pick.error(), arguments_.input);
    return conclude(arguments_.undo ? undo(pick->clip) : put(*pick));
  }

 private:
  [[nodiscard]] fs::path backup_folder() const {
    return arguments_.backup.empty() ? destination_->backup_folder() : fs::path(arguments_.backup);
  }

  Result<void> open_destination(const std::string& clip) {
    if (arguments_.output.empty()) {
      Result<UnlockedRobot> named = UnlockedRobot::named(without_kind(arguments_.robot));
      if (!named) return failure(named.error());
      robot_ = std::move(*named);
    }
    destination_ = robot_ ? robot_destination(*robot_) : folder_destination(arguments_.output);
    return Backup::open(backup_folder()).map([&](Backup&& backup) {
      installer_.emplace(clip, *destination_, std::move(backup), report_);
    });
  }

  Result<void> undo(const std::string& clip) {
    return open_destination(clip).and_then([&] { return installer_->undo(); }).map([&] {
      if (robot_) {
        report_.note({}, "the robot keeps what it has loaded until you restart it");
      } else {
        explain_undoing_a_copy();
      }
    });
  }

  [[nodiscard]] std::string copying_advice() const {
    return fmt::format("copy {} into its {}, and restart it",
                       (fs::path(arguments_.output) / "assets").string(), resource_folder);
  }

  /// Copying the tree again takes nothing off the robot.
  void explain_undoing_a_copy() {
    std::string removed;
    bool has_restored = false;
    for (const Installer::Change& change : installer_->changes()) {
      if (change.is_removal) removed += (removed.empty() ? "" : " ") + change.path;
      has_restored = has_restored || !change.is_removal;
    }
    if (has_restored) {
      report_.note({}, "a robot that has a copy of this tree needs the files that were put back",
                   "run `mount -o rw,remount /` there, " + copying_advice());
    }
    if (!removed.empty()) {
      report_.note({}, "a robot that has a copy of this tree still has the files that were removed",
                   fmt::format("unless they replaced its own, delete these from its {}: {}", resource_folder,
                               removed));
    }
  }

  /// Nothing is written until all is known to be in order.
  Result<void> put(const Pick& pick) {
    const Result<std::vector<ParcelFile>> parcel = pack(pick);
    if (!parcel) return failure(parcel.error());
    if (auto opened = open_destination(pick.clip); !opened) return opened;
    std::optional<GroupFile> group;
    if (!arguments_.trigger.empty()) {
      const OwnGroups own{assets_.repertoire().triggers, assets_.folders_for("animationGroups")};
      Result<GroupFile> found = find_group(arguments_.trigger, own, *destination_, report_);
      if (!found) return failure(found.error());
      group = std::move(*found);
    }

    for (const ParcelFile& file : *parcel) {
      if (auto added = installer_->add(file); !added) return added;
    }
    if (auto joined = group ? installer_->join(*group) : Result<void>(); !joined) return joined;
    explain(pick);
    return load(*parcel);
  }

  Result<std::vector<ParcelFile>> pack(const Pick& pick) {
    Report findings;
    const CharacterArguments usual;
    ExportCasting casting(usual, 0, terminal());
    auto parcel = casting.choose("vector-json", *pick.document, findings)
                      .and_then([&] {
                        const ExportOptions options{{}, assets_.sequence_lengths(), pick.clip};
                        return clips_for_robot(pick.document->score, casting.completed(options), findings);
                      })
                      .and_then([&](const std::vector<RobotClip>& clips) -> Result<std::vector<ParcelFile>> {
                        if (clips.size() > 1 && !arguments_.trigger.empty())
                          return failure(too_long_for_a_trigger(clips));
                        return parcel_of(clips, assets_.sprites(), findings);
                      });
    tell(findings, pick.document->path);
    if (!parcel && parcel.error().file.empty()) parcel.error().file = pick.document->path.string();
    return parcel;
  }

  /// So that the clip can be played by name at once.
  Result<void> load(const std::vector<ParcelFile>& parcel) const {
    for (const ParcelFile& file : parcel) {
      if (!robot_ || !file.path.starts_with(clip_folder)) continue;
      if (auto loaded = robot_->load_clip(file.path.substr(clip_folder.size())); !loaded) return loaded;
    }
    return {};
  }

  void explain(const Pick& pick) {
    const auto& changes = installer_->changes();
    const auto is_clip = [](const Installer::Change& change) { return change.path.starts_with(clip_folder); };
    if (!robot_) {
      report_.note({}, "the robot's disk is read-only until you run `mount -o rw,remount /` there",
                   "then " + copying_advice());
    } else if (!std::all_of(changes.begin(), changes.end(), is_clip)) {
      report_.note({}, "the robot reads sprites and groups only as it starts", "restart it");
    }
    if (has_own_sound(pick, assets_)) {
      report_.warn({}, "your own sound is silent when the robot starts the clip by itself",
                   "`troupe play --on unlocked` plays both");
    }
  }

  Exit conclude(const Result<void>& result) {
    const std::vector<Installer::Change> changes =
        installer_ ? installer_->changes() : std::vector<Installer::Change>();
    for (const Installer::Change& change : changes)
      print(fmt::format("{} {}\n", change.is_removal ? "removed" : "wrote", printable(change.path)));
    tell(report_);
    if (!arguments_.undo && !changes.empty()) {
      tell_summary(fmt::format("{} written; --undo puts back what was there, from {}",
                               counted(changes.size(), "file"), backup_folder().string()));
    } else if (!arguments_.undo && result) {
      tell_summary("it is installed already");
    }
    return result ? Exit::success : refuse(result.error());
  }

  const InstallArguments& arguments_;
  Assets& assets_;
  Report report_;
  std::optional<UnlockedRobot> robot_;
  std::unique_ptr<Destination> destination_;
  std::optional<Installer> installer_;
};

}  // namespace

Exit install(const InstallArguments& arguments) {
  Result<Assets> assets = Assets::open(arguments.input, arguments.assets, terminal());
  return assets ? Installation(arguments, *assets).run() : refuse(assets.error());
}

}  // namespace troupe::cli
