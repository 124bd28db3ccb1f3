#include "devices/vector/unlocked.hpp"

#include <fmt/format.h>

#include <chrono>
#include <set>
#include <thread>
#include <utility>

#include "base/files.hpp"
#include "devices/vector/casting.hpp"
#include "devices/vector/robot_clips.hpp"
#include "devices/vector/sdk/sound_stream.hpp"
#include "devices/vector/stock.hpp"
#include "devices/vector/web/unlocked_robot.hpp"

namespace troupe::devices::vector {
namespace {

/// The robot does not say when it has loaded a clip, or when it has played one.
constexpr auto loading_time = std::chrono::milliseconds(500);
constexpr Time ending_time = robot::tick * 6;

/// Starts each loop, and each part of a long clip, when the programme reaches it. So the robot cannot drift
/// from the sound, and never loops on after we have gone.
class UnlockedVector final : public Device {
 public:
  /// `session` may be null.
  UnlockedVector(UnlockedRobot robot, std::vector<RobotClip> parts, std::unique_ptr<Session> session,
                 const Programme& programme)
      : robot_(std::move(robot)), parts_(std::move(parts)), session_(std::move(session)) {
    const Timeline& timeline = *find_timeline(*programme.source->score, programme.source->timeline);
    keeps_sprite_colours_ = programme.source->profile.value_or(timeline.profile) == Profile::full ||
                            !programme.screen.force_eye_colour;
    if (!session_ || programme.sound == nullptr) return;
    const std::scoped_lock lock(*session_);
    sound_.emplace(*session_, *programme.sound);
  }

  ~UnlockedVector() override { std::ignore = release(); }

  Result<void> release() override {
    if (std::exchange(is_released_, true)) return {};
    if (sound_) {
      const std::scoped_lock lock(*session_);
      sound_->cancel();
    }
    const Result<void> aborted = playing_ ? robot_.abort() : Result<void>();
    Result<void> closed = session_ ? session_->close() : Result<void>();
    if (aborted) return closed;
    return failure("", aborted.error().cause + ", so it may still be moving",
                   "it stops at the end of the clip; until then, pick it up");
  }

  [[nodiscard]] Time period() const override { return robot::tick; }

  Result<void> show(const Moment& moment) override {
    const LayerStatus status = moment.performer.status();
    const Place place{status.loop, part_at(status.position)};
    has_waited_ = has_waited_ || status.state == LayerStatus::State::waiting;
    // The sound goes first, since the robot may be slow to answer.
    if (auto sent = send_sound(moment.time); !sent || playing_ == place) return sent;
    if (playing_ && status.state == LayerStatus::State::ended) return {};
    playing_ = place;
    return robot_.play(parts_[place.part].name, parts_[place.part].length, keeps_sprite_colours_);
  }

  Result<void> finish(const std::function<bool()>& is_stopped, Report& report) override {
    if (has_waited_ && sound_)
      report.warn({}, "the robot does not wait at an event, so the sound after one was late", "add --wait 0");
    for (Time waited; waited < ending_time; waited += robot::tick) {
      if (is_stopped()) return {};
      std::this_thread::sleep_for(std::chrono::microseconds(robot::tick.us));
      if (auto sent = send_sound(now_ + robot::tick); !sent) return sent;
    }
    playing_.reset();
    if (!sound_) return {};
    return sound_->play_out(is_stopped).map([&] { sound_->tell_of_drops(report); });
  }

 private:
  struct Place {
    std::int64_t loop = 0;
    std::size_t part = 0;

    bool operator==(const Place&) const = default;
  };

  [[nodiscard]] std::size_t part_at(Time position) const {
    std::size_t part = 0;
    while (part + 1 < parts_.size() && position >= parts_[part].length) position -= parts_[part++].length;
    return part;
  }

  [[nodiscard]] Result<void> send_sound(Time now) {
    now_ = now;
    if (!session_) return {};
    const std::scoped_lock lock(*session_);
    return session_->check().and_then([&] { return sound_ ? sound_->advance(now) : Result<void>(); });
  }

  UnlockedRobot robot_;
  std::vector<RobotClip> parts_;
  std::unique_ptr<Session> session_;
  std::optional<SoundStream> sound_;
  bool keeps_sprite_colours_ = false;
  bool has_waited_ = false;
  bool is_released_ = false;
  std::optional<Place> playing_;
  Time now_;
};

Result<std::vector<RobotClip>> export_source(const Programme& programme, Report& report) {
  if (!programme.source) {
    return failure("", "an unlocked robot plays only one whole clip, at its own speed",
                   "--on vector plays anything on the same robot");
  }
  const Programme::Source& source = *programme.source;
  Score score = extract_timeline(*source.score, source.timeline);
  for (Timeline& timeline : score.timelines) timeline.profile = source.profile.value_or(timeline.profile);
  ExportOptions options{.only_clip = source.timeline, .performer = source.performer};
  if (programme.sprites != nullptr) options.sequence_lengths = programme.sprites->lengths();
  if (programme.actor != nullptr) options.character = &programme.actor->character;
  return clips_for_robot(score, options, report);
}

/// The files stay on the robot's disk, so each playing reuses the same ones, under names that shadow no clip
/// of the robot's own. A name keeps its start, by which the robot decides what may drive off the charger.
Result<void> upload(std::vector<RobotClip>& parts, const UnlockedRobot& robot, Report& report) {
  std::set<std::string> sprites;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    RobotClip& part = parts[i];
    part.name = console_word(part.name) + "_preview";
    const std::string file = fmt::format("troupe_preview_{}.json", i + 1);
    auto loaded = robot.put(std::string(clip_folder) + file, part.file_text()).and_then([&] {
      return robot.load_clip(file);
    });
    if (!loaded) return loaded;
    sprites.insert(part.sprites.begin(), part.sprites.end());
  }
  if (!sprites.empty()) {
    report.note({},
                fmt::format("the robot shows only sprites that it had when it started, and this uses {}",
                            fmt::join(sprites, ", ")),
                "to add your own, run `troupe install` and restart it");
  }
  return {};
}

/// Control keeps the robot from wandering off in the middle, but only the sound cannot do without the SDK.
Result<std::unique_ptr<Session>> take_control(const UnlockedRobot& robot, bool has_sound, Report& report) {
  Result<std::unique_ptr<Session>> session =
      robot.settings()
          ? Session::open(*robot.settings())
          : failure("", "this robot is not in the SDK's settings, ~/.anki_vector/sdk_config.ini");
  if (session || (has_sound && robot.settings() && require_grpc())) return session;
  warn_of(report, session.error(),
          has_sound ? "the score's own sound is silent" : "the robot may interrupt the clip");
  return nullptr;
}

Result<std::unique_ptr<Device>> open_unlocked(const std::string& which, const Programme& programme,
                                              Report& report) {
  Result<UnlockedRobot> robot = UnlockedRobot::named(which);
  if (!robot) return failure(robot.error());
  Result<std::vector<RobotClip>> parts = export_source(programme, report);
  if (!parts) return failure(parts.error());
  if (auto uploaded = upload(*parts, *robot, report); !uploaded) return failure(uploaded.error());
  const auto loaded = std::chrono::steady_clock::now() + loading_time;
  auto session = take_control(*robot, programme.sound != nullptr, report);
  if (!session) return failure(session.error());
  std::this_thread::sleep_until(loaded);
  return std::make_unique<UnlockedVector>(std::move(*robot), std::move(*parts), std::move(*session),
                                          programme);
}

std::vector<Listing> list_unlocked(Report& report) {
  return list_robots(unlocked_kind.name, "if its firmware is unlocked", report);
}

}  // namespace

const Kind unlocked_kind{"unlocked", list_unlocked, open_unlocked, understudy, plays_as_cast};

}  // namespace troupe::devices::vector
