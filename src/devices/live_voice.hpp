#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "troupe/perform/performer.hpp"
#include "troupe/speech/live_lip_sync.hpp"
#include "troupe/speech/loudness_sync.hpp"

namespace troupe::devices {

/// Moves one performer's mouth to a voice that arrives in bursts, in the way that its character speaks.
class LiveVoice {
 public:
  [[nodiscard]] static Result<LiveVoice> create(const Sheet& sheet, AudioFormat format);

  /// `samples` end at `now`. Before each thing that it tells `performer`, it has `advance` bring that up to a
  /// time before `now`, so that a burst is played at the pace at which it was spoken.
  void speak(std::span<const float> samples, Time now, Performer& performer,
             const std::function<void(Time)>& advance);

 private:
  struct ByLoudness {
    LoudnessSync sync;
    LoudnessSettings settings;
  };
  using Ear = std::variant<LiveLipSync, ByLoudness>;

  LiveVoice(Ear ear, AudioFormat format) : ear_(std::move(ear)), format_(format) {}

  Ear ear_;
  AudioFormat format_;
};

}  // namespace troupe::devices
