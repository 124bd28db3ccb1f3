#include "haptics/driver.hpp"

#include <cmath>
#include <utility>

#include "base/maths.hpp"
#include "haptics/contours.hpp"

namespace troupe::haptics {
namespace {

using Kind = Actuator::Kind;

/// By Catmull and Rom's cubic.
float sample_at(const std::vector<std::int16_t>& samples, double place) {
  const double whole = std::floor(place);
  const auto at = [&](int offset) {
    const auto index = static_cast<std::int64_t>(whole) + offset;
    return index >= 0 && index < std::ssize(samples) ? samples[index] / 32768.0 : 0;
  };
  const double x = place - whole;
  const double cubic = 3 * (at(0) - at(1)) + at(2) - at(-1);
  const double square = 2 * at(-1) - 5 * at(0) + 4 * at(1) - at(2);
  return static_cast<float>(at(0) + x / 2 * (at(1) - at(-1) + x * (square + x * cubic)));
}

/// `phase` must not be negative.
double in_cycle(double phase) {
  return phase - static_cast<double>(static_cast<std::int64_t>(phase));
}

}  // namespace

Driver::Driver(const Actuator& actuator, int rate_hz, std::size_t offset)
    : actuator_(actuator), sample_seconds_(1.0 / rate_hz), offset_(offset) {
  tones_.reserve(2 * limits::sounding_launches);
}

Driver::Tone& Driver::continued(const Strand& strand, Time start, double per_second, double speed) {
  const double step = per_second * speed * sample_seconds_;
  // They mostly come in the same order as last time.
  for (std::size_t tries = tones_.size(); tries > 0; --tries) {
    if (hint_ >= tones_.size()) hint_ = 0;
    Tone& tone = tones_[hint_++];
    if (tone.launch != strand.launch || tone.start != start || tone.is_heard) continue;
    tone.step = step;
    tone.is_heard = true;
    return tone;
  }
  const double phase = strand.elapsed.seconds() * per_second - step * static_cast<double>(length_);
  return tones_.emplace_back(Tone{strand.launch, start, strand.form, strand.waveform,
                                  strand.waveform != nullptr ? phase : phase - std::floor(phase), step, 0, 0,
                                  true});
}

void Driver::add(const Strand& strand, float share, Time start, double speed) {
  const float level = strand.level * share;
  const bool is_wide = actuator_.kind == Kind::voice_coil;
  float carried = level;
  if (strand.kind == Strand::Kind::wave) {
    Tone& tone = continued(strand, start, strand.hz, speed);
    constexpr double fastest_step = 0.25;  // Only a clip that is sped up passes it.
    if (is_wide) tone.to = tone.step <= fastest_step ? level : 0;
    if (!is_wide)
      carried = share * strand.level_at(in_cycle(tone.phase + tone.step * static_cast<double>(length_)));
  } else if (is_wide && strand.kind == Strand::Kind::tap) {
    continued(strand, start, hz_of(strand.sharpness, actuator_.low_hz, actuator_.high_hz) / speed, speed).to =
        level;
  } else if (is_wide && strand.kind == Strand::Kind::samples) {
    continued(strand, start, strand.waveform->rate_hz, speed).to = strand.gain * share;
  }

  if (is_wide && strand.kind != Strand::Kind::steady) {
    tone_sum_ += level;
    return;
  }
  mix_.add(carried, strand.sharpness);
  if (carried <= strongest_) return;
  strongest_ = carried;
  style_ = strand.style;
}

/// Drives a slow motor past `level`, by how far its own response lags behind.
float Driver::shaped(float level) {
  if (actuator_.kind == Kind::voice_coil || !actuator_.follows_style) return level;
  const double cell = sample_seconds_ * static_cast<double>(length_);
  const double spring_lag = actuator_.q / (maths::pi * actuator_.resonance_hz);
  const auto pace = [&](Time lag) {
    return static_cast<float>(
        std::min(0.5, cell / (actuator_.kind == Kind::erm ? lag.seconds() : spring_lag)));
  };
  const float lag = level - response_;
  const bool helps = lag > 0 ? style_ != Style::smooth : style_ == Style::sharp;
  const float boost = helps ? std::min(4.0F, 0.5F / pace(actuator_.rise) - 1) : 0;
  const float drive = std::clamp(level + boost * lag, -1.0F, 1.0F);
  response_ += (drive - response_) * pace(drive >= 0 && drive < response_ ? actuator_.coast : actuator_.rise);
  constexpr float settled = 0.004F;
  if (std::abs(level - response_) < settled) response_ = level;
  return drive;
}

void Driver::play(const Tone& tone, std::vector<Oscillator>& oscillators, float* samples) const {
  if (tone.from == 0 && tone.to == 0) return;
  const float level_step = (tone.to - tone.from) / static_cast<float>(length_);
  if (tone.waveform == nullptr && actuator_.kind != Kind::erm) {
    oscillators.emplace_back() = {
        tone.form, static_cast<float>(tone.phase), static_cast<float>(tone.step), tone.from, level_step,
        offset_};
    return;
  }
  for (std::size_t i = 0; i < length_; ++i) {
    const double place = tone.phase + tone.step * static_cast<double>(i);
    samples[offset_ + i] += (tone.from + level_step * static_cast<float>(i)) *
                            (tone.waveform != nullptr ? sample_at(tone.waveform->samples, place) : 1);
  }
}

void Driver::finish(std::vector<Oscillator>& oscillators, float* samples) {
  const auto play_on = [&](Tone& tone) {
    play(tone, oscillators, samples);
    tone.phase += tone.step * static_cast<double>(length_);
    if (tone.waveform == nullptr) tone.phase = in_cycle(tone.phase);
  };
  // Too much is turned down as a whole, since clipping would add frequencies of its own.
  const float scale = 1 / std::max(1.0F, tone_sum_ + mix_.sum());
  for (Tone& tone : tones_) {
    tone.to *= scale;
    play_on(tone);
    tone.from = std::exchange(tone.to, 0);
  }
  std::erase_if(tones_, [](const Tone& tone) { return !tone.is_heard; });
  for (Tone& tone : tones_) tone.is_heard = false;

  carrier_.from = std::exchange(carrier_.to, shaped(mix_.sum() * scale));
  if (!mix_.empty())
    carrier_.step = hz_of(mix_.sharpness(), actuator_.low_hz, actuator_.high_hz) * sample_seconds_;
  if (carrier_.from == 0 && response_ == 0) carrier_.phase = 0;
  play_on(carrier_);

  tone_sum_ = 0;
  mix_ = {};
  strongest_ = 0;
}

}  // namespace troupe::haptics
