#pragma once

#include <memory>
#include <span>

#include "troupe/base/audio_format.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/score/haptic.hpp"

namespace troupe::haptics {

/// Each is from 0 to 1.
struct SoundToTouchOptions {
  double sensitivity = 0.5;  ///< How slight an attack becomes a transient. At 0 none does.
  double detail = 0.5;       ///< How closely the points follow the sound.
};

/// Hears a recording, in blocks of any size, and makes a contour of it: amplitude from loudness, sharpness
/// from pitch, and a transient for each attack that dies away. The loudest moment has an amplitude of 1.
class SoundToTouch {
 public:
  /// Channels are averaged.
  [[nodiscard]] static Result<SoundToTouch> create(AudioFormat format,
                                                   const SoundToTouchOptions& options = {});

  SoundToTouch(SoundToTouch&& other) noexcept;
  SoundToTouch& operator=(SoundToTouch&& other) noexcept;
  ~SoundToTouch();

  void push(std::span<const float> samples);

  /// Empty for silence.
  Contour finish() &&;

 private:
  struct State;
  explicit SoundToTouch(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace troupe::haptics
