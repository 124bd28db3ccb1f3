#pragma once

#include <atomic>
#include <cmath>

#include "base/wav.hpp"
#include "devices/simulated.hpp"
#include "media/mixer.hpp"
#include "support/playing.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::test {

/// A simulated clock that the test robot's threads read too.
class SharedClock : public devices::Clock {
 public:
  [[nodiscard]] Time now() const override { return now_; }

  bool wait_until(Time time) override {
    settle();
    // A device that is finishing asks for the present, again and again.
    now_ = time > now_.load() ? time : now_.load() + robot::tick;
    if (now_.load() >= stall_at) now_ = now_.load() + std::exchange(stall, {});
    settle();
    on_tick(now_);
    return now_.load() < stop_at;
  }

  std::function<Time()> reader() {
    return [this] { return now(); };
  }

  std::function<void()> settle = [] {};
  std::function<void(Time)> on_tick = [](Time) {};
  Time stop_at = Time::endless();
  Time stall_at;
  Time stall;

 private:
  std::atomic<Time> now_{milliseconds(-1)};
};

/// A programme of a score's first timeline.
class Staging {
 public:
  explicit Staging(Score played, std::int64_t loops = 1) : score(std::move(played)) {
    const Clip clip = clip_of(score);
    programme.body = body_for(clip);
    programme.length = loops == for_ever ? Time::endless() : clip.duration() * loops;
    programme.source = {&score, score.timelines[0].name, loops};
    programme.begin = [clip, loops, body = programme.body] {
      return std::make_unique<PassOfClip>(Performer(body), clip, PlayOptions{.loops = loops});
    };
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  /// Silence, and then a tone to the end.
  void add_sound(Time onset, Time length) {
    constexpr int rate_hz = 48'000;
    std::vector<float> samples((length - onset) * rate_hz / 1000_ms);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = 0.5F * std::cos(0.05F * float(i % 1257));
    std::string wav = wav_header({rate_hz, 1}, std::ssize(samples));
    append_wav_samples(wav, samples);
    write_bytes(folder_ / "tone.wav", wav);
    Report report;
    const std::vector<media::PlacedSound> sounds{{onset, folder_ / "tone.wav"}};
    programme.sound = &mixer_.emplace(must(media::Mixer::load(sounds, report)));
  }

  Score score;
  devices::Programme programme;

 private:
  TemporaryFolder folder_;
  std::optional<media::Mixer> mixer_;
};

}  // namespace troupe::test
