#include <SDL.h>

#include <algorithm>
#include <optional>

#include "devices/sdl/audio_port.hpp"
#include "devices/sdl/sdl_kinds.hpp"
#include "devices/sound_feed.hpp"
#include "media/mix.hpp"

namespace troupe::devices {
namespace {

using sdl::AudioPort;
using Samples = std::vector<std::int16_t>;

constexpr AudioFormat format{media::mix_rate_hz, 2};
constexpr int playback_frames = 1024;
constexpr Time step = 10_ms;

/// How much is kept queued, and so how long the thread may stall unheard.
constexpr Time cushion = 100_ms;

// A sound card's clock drifts from the machine's. A small slip is made good where there is silence to stretch
// or cut, and a large one at once.
constexpr Time small_slip = 30_ms;
constexpr Time large_slip = 90_ms;

constexpr Time length_of(std::size_t samples) {
  return 1000_ms * static_cast<std::int64_t>(samples / format.channels) / format.rate_hz;
}

constexpr std::size_t samples_in(Time time) {
  return static_cast<std::size_t>(time * format.rate_hz / 1000_ms) * format.channels;
}

constexpr Time buffer_length = length_of(std::size_t{playback_frames} * format.channels);

class Speaker final : public Device {
 public:
  Speaker(AudioPort port, const media::Mixer* sound) : port_(std::move(port)) {
    if (sound != nullptr) feed_.emplace(*sound, format);
  }

  [[nodiscard]] Time period() const override { return step; }
  [[nodiscard]] Time latency() const override { return cushion + buffer_length; }

  Result<void> show(const Moment& moment) override {
    if (!feed_) return {};
    const bool is_first = feed_->position() == Time{};
    const Time lateness = queued() + moment.time - feed_->position() - cushion;
    Result<Samples> samples = feed_->read_until(moment.time + step);
    if (!samples) return failure(samples.error());

    const bool is_silent =
        std::all_of(samples->begin(), samples->end(), [](int sample) { return sample == 0; });
    const Time tolerance = is_first ? Time{} : (is_silent ? small_slip : large_slip);
    if (lateness > tolerance) {
      const auto cut = static_cast<std::ptrdiff_t>(std::min(samples_in(lateness), samples->size()));
      samples->erase(samples->begin(), samples->begin() + cut);
    } else if (Time{} - lateness > tolerance) {
      samples->insert(samples->begin(), samples_in(Time{} - lateness), 0);
    }
    return queue(*samples);
  }

  /// A sound that outlasts the programme rings out.
  Result<void> finish(const std::function<bool()>& is_stopped, Report& /*report*/) override {
    if (!feed_) return {};
    // The bound is for a card that has stopped taking samples.
    const Time patience = std::max(feed_->length() - feed_->position(), Time{}) * 2 + 1000_ms;
    for (Time waited; waited < patience && !is_stopped(); waited += step) {
      if (feed_->position() >= feed_->length() && queued() == Time{}) {
        sleep_for(buffer_length * 2);
        break;
      }
      const Time until = std::min(feed_->position() + cushion - queued(), feed_->length());
      if (auto sent = feed_->read_until(until).and_then([&](const Samples& rest) { return queue(rest); });
          !sent)
        return sent;
      sleep_for(step);
    }
    return {};
  }

 private:
  static void sleep_for(Time time) { SDL_Delay(static_cast<Uint32>(time / 1_ms)); }

  [[nodiscard]] Time queued() const {
    return length_of(SDL_GetQueuedAudioSize(port_.id()) / sizeof(std::int16_t));
  }

  Result<void> queue(const Samples& samples) {
    if (SDL_QueueAudio(port_.id(), samples.data(), static_cast<Uint32>(std::span(samples).size_bytes())) != 0)
      return failure({}, SDL_GetError());
    return port_.check();
  }

  AudioPort port_;
  std::optional<SoundFeed> feed_;
};

std::vector<Listing> list_speakers(Report& /*report*/) {
  return sdl::numbered(speaker_kind.name, AudioPort::names(AudioPort::Way::out));
}

Result<std::unique_ptr<Device>> open_speaker(const std::string& which, const Programme& programme,
                                             Report& report) {
  Result<AudioPort> port = AudioPort::open(AudioPort::Way::out, which, format, playback_frames);
  if (!port) return failure(port.error());
  if (programme.sound == nullptr) report.note({}, "the performance has no sound");
  return std::make_unique<Speaker>(std::move(*port), programme.sound);
}

}  // namespace

const Kind speaker_kind{.name = "speaker", .list = list_speakers, .open = open_speaker};

}  // namespace troupe::devices
