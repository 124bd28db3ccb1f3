#include "troupe/speech/loudness_sync.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/downmix.hpp"

namespace troupe {
namespace {

/// The height of a sine wave that is as loud as these samples. An offset from zero is no sound.
class Loudness {
 public:
  void add(float sample) {
    sum_ += sample;
    squares_ += static_cast<double>(sample) * sample;
    ++count_;
  }

  [[nodiscard]] float amplitude() const {
    return count_ == 0
               ? 0
               : static_cast<float>(std::sqrt(2 * std::max(0.0, squares_ - sum_ * sum_ / count_) / count_));
  }

 private:
  double sum_ = 0;
  double squares_ = 0;
  double count_ = 0;
};

}  // namespace

struct LoudnessSync::State {
  State(LevelSync made, LoudnessSettings chosen, AudioFormat audio)
      : levels(std::move(made)),
        settings(std::move(chosen)),
        format(audio),
        slice(std::min(settings.sample_size > 0 ? settings.sample_size : samples_in(25_ms),
                       samples_in(settings.update_delay))),
        check_length(samples_in(20_ms)) {}

  [[nodiscard]] std::int64_t samples_in(Time time) const { return time.us * format.rate_hz / 1'000'000; }
  [[nodiscard]] Time time_of(std::int64_t samples) const { return {samples * 1'000'000 / format.rate_hz}; }

  /// The next pulse's. Its slice begins `look_ahead` later.
  [[nodiscard]] Time pulse_time() const { return settings.update_delay * stream.pulses; }

  std::optional<LoudnessPulse> hear(float sample) {
    const std::int64_t start = samples_in(pulse_time() + settings.look_ahead);
    if (stream.position++ >= start) stream.in_slice.add(sample);
    stream.in_check.add(sample);
    const bool found_gap = stream.position % check_length == 0 && check_for_gap();
    if (stream.position >= start + slice) {
      stream.last = levels.pulse(pulse_time(), gained(std::exchange(stream.in_slice, {}).amplitude()));
      ++stream.pulses;
      return stream.last;
    }
    if (!found_gap) return std::nullopt;
    constexpr Time flicker = 30_ms;
    const Time time = time_of(stream.position - slice) - settings.look_ahead;
    if (time < stream.last.time + flicker) return std::nullopt;
    return stream.last = {.time = time, .speaking = true};
  }

  /// Also follows the peak, which falls 3 dB a second.
  bool check_for_gap() {
    const float amplitude = std::exchange(stream.in_check, {}).amplitude();
    stream.peak = std::max({amplitude, stream.peak * 0.9931F, least_peak});
    return settings.silence_analyzer && stream.last.level > 0 && gained(amplitude) <= settings.low_cutoff;
  }

  [[nodiscard]] float gained(float amplitude) const {
    return settings.auto_gain ? amplitude / stream.peak : amplitude;
  }

  static constexpr float least_peak = 0.05F;  // So that a quiet room is not taken for a voice.

  LevelSync levels;
  LoudnessSettings settings;
  AudioFormat format;
  std::int64_t slice;  // In samples, as is the next.
  std::int64_t check_length;

  struct Stream {
    Downmix downmix;
    std::int64_t position = 0;
    std::int64_t pulses = 0;
    Loudness in_slice;
    Loudness in_check;
    float peak = least_peak;
    LoudnessPulse last;
    bool is_draining = false;
  } stream{Downmix(format)};
};

Result<LoudnessSync> LoudnessSync::create(const LoudnessSettings& settings, AudioFormat format,
                                          std::uint64_t seed) {
  return check(format)
      .and_then([&] { return LevelSync::create(settings, seed); })
      .map([&](LevelSync&& levels) {
        return LoudnessSync(std::make_unique<State>(std::move(levels), settings, format));
      });
}

LoudnessSync::LoudnessSync(std::unique_ptr<State> state) : state_(std::move(state)) {}
LoudnessSync::LoudnessSync(LoudnessSync&& other) noexcept = default;
LoudnessSync& LoudnessSync::operator=(LoudnessSync&& other) noexcept = default;
LoudnessSync::~LoudnessSync() = default;

Time LoudnessSync::delay() const {
  return state_->settings.look_ahead + state_->time_of(state_->slice) + 1_us;
}

std::optional<LoudnessPulse> LoudnessSync::next(std::span<const float>& samples) {
  if (state_->stream.is_draining && !samples.empty()) {
    state_->stream = {Downmix(state_->format)};
    state_->levels.restart();
  }
  for (float sample = 0; state_->stream.downmix.take(samples, {&sample, 1}) > 0;) {
    if (const auto pulse = state_->hear(sample)) return pulse;
  }
  return std::nullopt;
}

std::optional<LoudnessPulse> LoudnessSync::drain() {
  State::Stream& stream = state_->stream;
  stream.is_draining = true;
  while (stream.last.speaking ||
         state_->pulse_time() + state_->settings.look_ahead < stream.downmix.heard()) {
    if (const auto pulse = state_->hear(0)) return pulse;
  }
  return std::nullopt;
}

}  // namespace troupe
