#pragma once

#include <algorithm>
#include <functional>

#include "devices/follow.hpp"
#include "support/playing.hpp"

namespace troupe::test {

/// It jumps to whatever time is waited for.
class SimulatedClock : public devices::Clock {
 public:
  [[nodiscard]] Time now() const override { return time; }

  bool wait_until(Time until) override {
    before_waiting();
    time = std::max(time, until);
    return time < stop;
  }

  Time time = Time{} - 10'000_ms;
  Time stop = Time::endless();
  std::function<void()> before_waiting = [] {};
};

/// A pass in which `performer` plays a clip.
class PassOfClip : public devices::Pass {
 public:
  PassOfClip(Performer performer, const Clip& clip, const PlayOptions& options = {})
      : performer_(std::move(performer)) {
    must(performer_.play(Binding(clip, performer_.body()), options));
  }

  devices::Moment at(Time time) override {
    performer_.advance(time, frame_);
    return {time, performer_, frame_};
  }

 private:
  Performer performer_;
  Frame frame_;
};

/// The score's first timeline, with no character.
inline devices::Programme programme_of(const Score& score) {
  const Clip clip = clip_of(score);
  const Body body = body_for(clip);
  return {.body = body, .length = clip.duration(), .begin = [=] {
            return std::make_unique<PassOfClip>(Performer(body), clip);
          }};
}

}  // namespace troupe::test
