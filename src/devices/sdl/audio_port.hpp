#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "devices/sdl/subsystem.hpp"
#include "troupe/base/audio_format.hpp"

namespace troupe::devices::sdl {

/// A running speaker or microphone, with a queue of samples. SDL converts to and from the hardware's format.
class AudioPort {
 public:
  enum class Way {
    out,  ///< Takes 16-bit samples.
    in,   ///< Gives floats.
  };

  /// Empty if the machine has no sound.
  static std::vector<std::string> names(Way way);

  /// An empty `which` is the system's default.
  [[nodiscard]] static Result<AudioPort> open(Way way, const std::string& which, AudioFormat format,
                                              int buffer_frames);

  AudioPort(AudioPort&& other) noexcept : audio_(std::move(other.audio_)), id_(std::exchange(other.id_, 0)) {}
  AudioPort& operator=(AudioPort&&) = delete;
  ~AudioPort();

  /// SDL's.
  [[nodiscard]] std::uint32_t id() const { return id_; }

  /// Fails once it has been unplugged.
  [[nodiscard]] Result<void> check() const;

 private:
  AudioPort(Subsystem audio, std::uint32_t id) : audio_(std::move(audio)), id_(id) {}

  Subsystem audio_;
  std::uint32_t id_;
};

}  // namespace troupe::devices::sdl
