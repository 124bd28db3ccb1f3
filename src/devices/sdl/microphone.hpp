#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "devices/sdl/audio_port.hpp"

namespace troupe::devices {

/// A microphone that any number of threads listen to.
class Microphone {
 public:
  static constexpr AudioFormat format{48'000, 1};

  /// As "mic:1" and so on.
  static std::vector<Listing> list();

  /// `which` is as for a speaker, with or without "mic:".
  [[nodiscard]] static Result<std::unique_ptr<Microphone>> open(std::string which);

  /// What has been heard since the sample at `position`, which it moves on. Only half a second is remembered.
  std::vector<float> read(std::int64_t& position);

  /// Fails once it has been unplugged.
  [[nodiscard]] Result<void> check() const { return port_.check(); }

 private:
  explicit Microphone(sdl::AudioPort port) : port_(std::move(port)) {}

  sdl::AudioPort port_;
  std::mutex mutex_;  // Over the next two.
  std::deque<float> recent_;
  std::int64_t heard_ = 0;
};

}  // namespace troupe::devices
