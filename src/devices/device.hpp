#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cast/actor.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/screen.hpp"

// What every kind of device is given, and what it must do.

namespace troupe::media {
class Mixer;
}

namespace troupe::devices {

/// A performance at one time. It is valid until the next is asked for.
struct Moment {
  Time time;  ///< From the start.
  const Performer& performer;
  const Frame& frame;
  /// How often the performance has jumped to the middle of a clip. Its channels jump too, without moving.
  std::int64_t cuts = 0;
};

/// One pass through a performance. Playback is pure, so each device has its own and all agree.
class Pass {
 public:
  virtual ~Pass() = default;

  /// `time` never goes back.
  virtual Moment at(Time time) = 0;
};

/// What is to be played. It and all that it points to outlive the playing.
struct Programme {
  Body body;
  Time length;  ///< May be endless.
  /// A live one follows a microphone, so nothing can be known of it ahead of time.
  bool is_live = false;
  std::function<std::unique_ptr<Pass>()> begin;

  const Actor* actor = nullptr;         ///< Null if nobody plays it.
  const media::Mixer* sound = nullptr;  ///< Null if it is silent.
  const robot::SpriteLibrary* sprites = nullptr;
  robot::ScreenOptions screen;

  /// For a device that plays a file by itself: the one timeline, and how it is performed. It is empty if
  /// the programme is live, or is anything other than a timeline played whole at its own speed.
  struct Source {
    const Score* score = nullptr;
    std::string timeline;
    PerformerOptions performer;
    std::optional<Profile> profile;  ///< In place of the timeline's own.
  };
  std::optional<Source> source;
};

/// Something real that plays a programme. Each is used by one thread at a time.
class Device {
 public:
  /// Leaves the device still, silent and free for others, whatever has happened before.
  virtual ~Device() = default;

  /// The time between the moments that it is shown.
  [[nodiscard]] virtual Time period() const = 0;

  /// How long it takes, as far as it knows, from being shown a moment to playing it.
  [[nodiscard]] virtual Time latency() const { return {}; }

  /// Takes the place from which it will start. Nothing may move before this, which comes once every device is
  /// open.
  [[nodiscard]] virtual Result<void> get_ready() { return {}; }

  /// Moments come on a grid of `period`, and then at the end. Those whose time passes during a call are
  /// skipped. After a failure, only `release` is left.
  [[nodiscard]] virtual Result<void> show(const Moment& moment) = 0;

  /// The last moment has been shown, and nobody has interrupted. Waits, for a bounded time, for what is still
  /// playing. `is_stopped` cuts that short.
  [[nodiscard]] virtual Result<void> finish(const std::function<bool()>& /*is_stopped*/, Report& /*report*/) {
    return {};
  }

  /// Does at once what destruction would, and fails if the device may not have obeyed. It is the last call.
  [[nodiscard]] virtual Result<void> release() { return {}; }
};

/// A device that is there, or is set up to be.
struct Listing {
  std::string name;  ///< As `--on` takes it: "KIND" or "KIND:WHICH".
  std::string description;
};

/// One line of the table of kinds.
struct Kind {
  std::string_view name;
  /// Takes well under a second, and moves nothing.
  std::vector<Listing> (*list)(Report& report);
  /// Takes hold of the device, or fails within seconds. An empty `which` is the usual one.
  Result<std::unique_ptr<Device>> (*open)(const std::string& which, const Programme& programme,
                                          Report& report);
  /// For a kind that not every actor suits. Its programme is then played by the one that this gives, in place
  /// of `named`, which may be null. Other devices keep `named`. `idle` is as for `load_actor`.
  Result<Actor> (*understudy)(const Actor* named, const Files& files, const std::string& idle,
                              Report& report) = nullptr;
  /// Whether it can play the programme as that is cast, and so needs no understudy. Null for never.
  bool (*plays_as_cast)(const Programme& programme) = nullptr;
};

}  // namespace troupe::devices
