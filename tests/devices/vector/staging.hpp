#pragma once

#include <cmath>

#include "base/wav.hpp"
#include "devices/simulated.hpp"
#include "media/mixer.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::test {

/// What the test robot's clock reads while a device is being opened.
inline constexpr Time opening_time = milliseconds(-1);

/// A programme of a score's first timeline.
class Staging {
 public:
  explicit Staging(Score played, std::int64_t loops = 1)
      : score(std::move(played)), programme(programme_of(score, loops)) {
    programme.source = {&score, score.timelines[0].name};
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
