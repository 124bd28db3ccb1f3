#include "devices/sound_feed.hpp"

#include <algorithm>
#include <optional>

#include "media/mixer.hpp"

namespace troupe::devices {

struct SoundFeed::State {
  [[nodiscard]] Result<void> make_ready(std::size_t frames) {
    while (ready.size() < frames) {
      const Result<media::Mixer::Reader::Block> block = reader.next();
      if (!block) return failure(block.error());
      if (resampler) {
        resampler->feed(*block, ready);
      } else {
        ready.insert(ready.end(), block->begin(), block->end());
      }
    }
    return {};
  }

  [[nodiscard]] std::int64_t frames_in(Time time) const { return (time * format.rate_hz) / 1000_ms; }

  media::Mixer::Reader reader;
  AudioFormat format;
  Time length;
  std::optional<media::Resampler> resampler;
  std::vector<media::Stereo> ready;
  Time position;
};

SoundFeed::SoundFeed(const media::Mixer& mixer, AudioFormat format)
    : state_(new State{media::Mixer::Reader(mixer), format, 1000_ms * mixer.end() / media::mix_rate_hz}) {
  if (format.rate_hz != media::mix_rate_hz) state_->resampler.emplace(media::mix_rate_hz, format.rate_hz);
}

SoundFeed::SoundFeed(SoundFeed&& other) noexcept = default;
SoundFeed::~SoundFeed() = default;

Time SoundFeed::length() const {
  return state_->length;
}

Time SoundFeed::position() const {
  return state_->position;
}

Result<std::vector<std::int16_t>> SoundFeed::read_until(Time time) {
  State& state = *state_;
  time = std::max(time, state.position);
  const std::int64_t frames = state.frames_in(time) - state.frames_in(state.position);
  if (const Result<void> made = state.make_ready(frames); !made) return failure(made.error());

  std::vector<std::int16_t> samples;
  samples.reserve(frames * state.format.channels);
  for (const media::Stereo frame : std::span(state.ready).first(frames)) {
    if (state.format.channels == 1) {
      samples.push_back(media::as_16_bits((frame.left + frame.right) / 2));
    } else {
      samples.insert(samples.end(), {media::as_16_bits(frame.left), media::as_16_bits(frame.right)});
    }
  }
  state.ready.erase(state.ready.begin(), state.ready.begin() + frames);
  state.position = time;
  return samples;
}

}  // namespace troupe::devices
