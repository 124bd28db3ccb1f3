#pragma once

#include <atomic>
#include <functional>

#include "devices/follow.hpp"
#include "support/playing.hpp"

namespace troupe::test {

/// It jumps to whatever time is waited for. Any thread may read it.
class SimulatedClock : public devices::Clock {
 public:
  /// A wait for the present takes `poll`, since a device that is finishing asks for it again and again.
  explicit SimulatedClock(Time start = Time{} - 10'000_ms, Time poll = {}) : now_(start), poll_(poll) {}

  [[nodiscard]] Time now() const override { return now_; }

  bool wait_until(Time time) override {
    before_waiting();
    spend(time > now() ? time - now() : poll_);
    after_waiting();
    return now() < stop;
  }

  void spend(Time time) { now_ = now() + time; }

  [[nodiscard]] std::function<Time()> reader() const {
    return [this] { return now(); };
  }

  Time stop = Time::endless();
  std::function<void()> before_waiting = [] {};
  std::function<void()> after_waiting = [] {};

 private:
  std::atomic<Time> now_;
  Time poll_;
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
inline devices::Programme programme_of(const Score& score, std::int64_t loops = 1) {
  const Clip clip = clip_of(score);
  const Body body = body_for(clip);
  return {
      .body = body, .length = loops == for_ever ? Time::endless() : clip.duration() * loops, .begin = [=] {
        return std::make_unique<PassOfClip>(Performer(body), clip, PlayOptions{.loops = loops});
      }};
}

}  // namespace troupe::test
