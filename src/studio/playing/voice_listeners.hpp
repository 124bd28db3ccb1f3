#pragma once

#include <memory>
#include <span>

#include "troupe/base/audio_format.hpp"
#include "troupe/haptics/sound_to_touch.hpp"
#include "troupe/perform/voice.hpp"

namespace troupe::studio {

/// Hears a recording block by block, and then makes a score of it.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;

  virtual void hear(std::span<const float> samples) = 0;
  /// Once only. `duration` is the recording's.
  virtual Score finish(Time duration, Report& report) = 0;
};

/// By visemes or by loudness, as the character speaks.
std::unique_ptr<Listener> performance_listener(AudioFormat format, const Character& character,
                                               const VoiceOptions& options);

/// Of `naming`, only the name and the path count.
std::unique_ptr<Listener> touch_listener(AudioFormat format, const haptics::SoundToTouchOptions& options,
                                         const VoiceOptions& naming);

}  // namespace troupe::studio
