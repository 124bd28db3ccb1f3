#pragma once

#include <optional>
#include <string>

#include "devices/follow.hpp"
#include "devices/vmc/marionette.hpp"
#include "devices/vmc/vmc.hpp"
#include "media/disk.hpp"
#include "support/playing.hpp"

namespace troupe::test {

/// Plays a score to a marionette, by a clock that jumps to whatever time is waited for.
class Sending : public devices::Clock {
 public:
  explicit Sending(bool is_ipv6 = false) : marionette(is_ipv6) {}

  /// An empty `character` is nobody.
  Result<void> play(const Score& score, const std::string& character = {}) {
    Report of_loading;
    std::optional<Actor> named;
    if (!character.empty()) named = must(load_actor(media::disk(), character, idle, of_loading));
    const devices::Kind& kind = devices::vmc_kind;
    const Actor actor = must(kind.understudy(named ? &*named : nullptr, media::disk(), idle, report));
    const Clip clip = clip_of(score);
    const Character playing = actor.character.including({&clip, 1});
    const devices::Programme programme{.body = playing.body(),
                                       .length = clip.duration(),
                                       .begin = [&] { return std::make_unique<Once>(playing, clip); },
                                       .actor = &actor};
    auto outcome = kind.open(which.value_or(std::to_string(marionette.port)), programme, report)
                       .and_then([&](auto device) { return follow(*device, programme, *this, {}, report); });
    marionette.receive(now_);
    return outcome;
  }

  /// The frame that is shown at that time, until the avatar is put at rest.
  [[nodiscard]] const Shown& at(Time time) const {
    return *std::find_if(marionette.frames.begin(), marionette.frames.end(),
                         [&](const Shown& frame) { return frame.arrival >= time; });
  }

  [[nodiscard]] Time now() const override { return now_; }

  bool wait_until(Time time) override {
    marionette.receive(now_);
    now_ = std::max(now_, time);
    return now_ < stop;
  }

  Marionette marionette;
  std::optional<std::string> which;
  std::string idle = "none";
  Time stop = Time::endless();
  Report report;

 private:
  class Once : public devices::Pass {
   public:
    Once(const Character& character, const Clip& clip) : performer_(character, {.spontaneous = false}) {
      must(performer_.play(Binding(clip, character.body())));
    }

    devices::Moment at(Time time) override {
      performer_.advance(time, frame_);
      return {time, performer_, frame_};
    }

   private:
    Performer performer_;
    Frame frame_;
  };

  Time now_;
};

}  // namespace troupe::test
