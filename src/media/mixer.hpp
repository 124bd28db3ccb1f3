#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "disk/system.hpp"
#include "media/mix.hpp"
#include "media/resampler.hpp"

namespace troupe::media {

/// From a full scale of ±1.
std::int16_t as_16_bits(float sample);

/// Mixes sounds in constant memory: each file is decoded once, to a working file, and read back in blocks.
class Mixer {
 public:
  class Reader;
  using Sink = std::function<Result<void>(std::string_view bytes)>;

  /// A file that cannot be read is a warning, and is silent.
  [[nodiscard]] static Result<Mixer> load(std::span<const PlacedSound> sounds, Report& report);

  /// At `mix_rate_hz`, to the nearest frame.
  static std::int64_t frames_in(Time time);

  [[nodiscard]] bool empty() const { return voices_.empty(); }

  /// The frame at which the last sound ends.
  [[nodiscard]] std::int64_t end() const;

  /// Nothing sounds from this frame on.
  void cut_at(std::int64_t frame);

  /// The first `frames` of the mix, as 16-bit little-endian stereo.
  [[nodiscard]] Result<void> play(std::int64_t frames, const Sink& sink) const;

 private:
  // In frames.
  struct Voice {
    std::int64_t start;   // In the mix.
    std::int64_t stored;  // In `store_`.
    std::int64_t length;
    float volume;
  };

  explicit Mixer(ScratchFile store) : store_(std::move(store)) {}

  [[nodiscard]] Result<void> add(const Voice& voice, std::int64_t block_start, std::span<Stereo> block) const;

  ScratchFile store_;
  std::vector<Voice> voices_;  // By start.
};

/// The mix from its start, 10 ms at a time, with loud passages turned down smoothly. It refers to the mixer.
class Mixer::Reader {
 public:
  static constexpr std::int64_t block_frames = mix_rate_hz / 100;
  using Block = std::array<Stereo, block_frames>;

  explicit Reader(const Mixer& mixer) : mixer_(&mixer) {}

  [[nodiscard]] Result<Block> next();

 private:
  [[nodiscard]] Result<void> mix_ahead();

  const Mixer* mixer_;
  std::size_t waiting_ = 0;  // The first voice that has not begun.
  std::vector<Voice> sounding_;
  Block ahead_;  // So that the gain has fallen before a peak arrives.
  std::int64_t mixed_ = 0;
  float gain_ = 1;
};

}  // namespace troupe::media
