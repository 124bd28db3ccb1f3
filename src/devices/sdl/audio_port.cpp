#include "devices/sdl/audio_port.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include "base/text.hpp"

namespace troupe::devices::sdl {

std::vector<std::string> AudioPort::names(Way way) {
  const Result<Subsystem> audio = Subsystem::start(SDL_INIT_AUDIO);
  const int captures = way == Way::in ? 1 : 0;
  std::vector<std::string> found;
  for (int i = 0, count = audio ? SDL_GetNumAudioDevices(captures) : 0; i < count; ++i) {
    if (const char* name = SDL_GetAudioDeviceName(i, captures)) found.push_back(as_utf8(name));
  }
  return found;
}

Result<AudioPort> AudioPort::open(Way way, const std::string& which, AudioFormat format, int buffer_frames) {
  const auto refusal = [&](std::string_view reason) {
    return failure(
        {}, fmt::format("no {} could be opened ({})", way == Way::in ? "microphone" : "speaker", reason),
        "`troupe devices` lists what there is");
  };
  Result<Subsystem> audio = Subsystem::start(SDL_INIT_AUDIO);
  if (!audio) return refusal(audio.error().cause);

  std::string name;
  if (!which.empty()) {
    const std::vector<std::string> all = names(way);
    const Result<std::size_t> index = index_of(which, all);
    if (!index) return failure(index.error());
    name = all[*index];
  }
  const SDL_AudioSpec wanted{
      .freq = format.rate_hz,
      .format = static_cast<SDL_AudioFormat>(way == Way::in ? AUDIO_F32SYS : AUDIO_S16SYS),
      .channels = static_cast<Uint8>(format.channels),
      .samples = static_cast<Uint16>(buffer_frames)};
  const SDL_AudioDeviceID id =
      SDL_OpenAudioDevice(name.empty() ? nullptr : name.c_str(), way == Way::in ? 1 : 0, &wanted, nullptr, 0);
  if (id == 0) return refusal(SDL_GetError());
  SDL_PauseAudioDevice(id, 0);
  return AudioPort(std::move(*audio), id);
}

AudioPort::~AudioPort() {
  if (id_ != 0) SDL_CloseAudioDevice(id_);
}

Result<void> AudioPort::check() const {
  if (SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_STOPPED)
    return failure({}, "it was unplugged, or has failed");
  return {};
}

}  // namespace troupe::devices::sdl
