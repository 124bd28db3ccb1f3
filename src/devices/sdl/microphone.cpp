#include "devices/sdl/microphone.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace troupe::devices {
namespace {

using sdl::AudioPort;

constexpr int capture_frames = 512;
constexpr std::int64_t remembered = Microphone::format.rate_hz / 2;

}  // namespace

std::vector<Listing> Microphone::list() {
  return sdl::numbered("mic", AudioPort::names(AudioPort::Way::in));
}

Result<std::unique_ptr<Microphone>> Microphone::open(std::string which) {
  constexpr std::string_view prefix = "mic:";
  if (lower_case(which).starts_with(prefix)) which.erase(0, prefix.size());
  return AudioPort::open(AudioPort::Way::in, which, format, capture_frames).map([](AudioPort&& port) {
    return std::unique_ptr<Microphone>(new Microphone(std::move(port)));
  });
}

std::vector<float> Microphone::read(std::int64_t& position) {
  const std::scoped_lock lock(mutex_);
  std::array<float, capture_frames> buffer{};
  while (const auto count = SDL_DequeueAudio(port_.id(), buffer.data(), sizeof buffer) / sizeof(float)) {
    recent_.insert(recent_.end(), buffer.begin(), buffer.begin() + count);
    heard_ += static_cast<std::int64_t>(count);
    if (std::ssize(recent_) > remembered) recent_.erase(recent_.begin(), recent_.end() - remembered);
  }
  const std::int64_t fresh = std::min(heard_ - std::exchange(position, heard_), std::ssize(recent_));
  return {recent_.end() - fresh, recent_.end()};
}

}  // namespace troupe::devices
