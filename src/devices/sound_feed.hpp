#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "troupe/base/audio_format.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe::media {
class Mixer;
}

namespace troupe::devices {

/// A programme's sound, piece by piece, in a device's own format.
class SoundFeed {
 public:
  /// It refers to `mixer`. `format` is mono or stereo.
  SoundFeed(const media::Mixer& mixer, AudioFormat format);
  SoundFeed(SoundFeed&& other) noexcept;
  ~SoundFeed();

  /// Where the last sound ends.
  [[nodiscard]] Time length() const;

  /// Where the next samples start.
  [[nodiscard]] Time position() const;

  /// The samples from `position` up to `time`, interleaved. Past the end they are silent.
  [[nodiscard]] Result<std::vector<std::int16_t>> read_until(Time time);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::devices
