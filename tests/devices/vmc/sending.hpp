#pragma once

#include <optional>
#include <string>

#include "devices/simulated.hpp"
#include "devices/vmc/marionette.hpp"
#include "devices/vmc/vmc.hpp"
#include "disk/disk.hpp"

namespace troupe::test {

/// Plays a score to a marionette, by a simulated clock.
class Sending {
 public:
  explicit Sending(bool is_ipv6 = false) : marionette(is_ipv6) {
    clock.before_waiting = [this] { marionette.receive(clock.now()); };
  }

  /// An empty `character` is nobody.
  Result<void> play(const Score& score, const std::string& character = {}) {
    Report of_loading;
    std::optional<Actor> named;
    if (!character.empty()) named = must(load_actor(disk(), character, idle, of_loading));
    const devices::Kind& kind = devices::vmc_kind;
    const Actor actor = must(kind.understudy(named ? &*named : nullptr, disk(), idle, report));
    const Clip clip = clip_of(score);
    const Character playing = actor.character.including({&clip, 1});
    const auto begin = [&] {
      return std::make_unique<PassOfClip>(Performer(playing, {.spontaneous = false}), clip);
    };
    const devices::Programme programme{
        .body = playing.body(), .length = clip.duration(), .begin = begin, .actor = &actor};
    auto outcome = kind.open(which.value_or(std::to_string(marionette.port)), programme, report)
                       .and_then([&](auto device) { return follow(*device, programme, clock, {}, report); });
    marionette.receive(clock.now());
    return outcome;
  }

  /// The frame that is shown at that time, until the avatar is put at rest.
  [[nodiscard]] const Shown& at(Time time) const {
    return *std::find_if(marionette.frames.begin(), marionette.frames.end(),
                         [&](const Shown& frame) { return frame.arrival >= time; });
  }

  SimulatedClock clock;
  Marionette marionette;
  std::optional<std::string> which;
  std::string idle = "none";
  Report report;
};

}  // namespace troupe::test
