#include "player/wave.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"

namespace troupe {
namespace {

/// Where the attack and the fade would overlap, the attack finishes and the fade takes what is left.
double envelope_at(const Wave& wave, Time elapsed, Time length) {
  if (elapsed < wave.attack) return fraction(elapsed, wave.attack);
  const Time fade = std::min(wave.fade, length - wave.attack);
  const Time left = length - elapsed;
  return left < fade ? fraction(left, fade) : 1;
}

}  // namespace

double form_at(Wave::Form form, double phase) {
  const double ramp = phase < 0.5 ? 2 * phase : 2 * phase - 2;
  switch (form) {
    case Wave::Form::sine: return maths::sin(2 * maths::pi * phase);
    case Wave::Form::square: return phase < 0.5 ? 1 : -1;
    case Wave::Form::triangle: return std::copysign(1 - std::abs(2 * std::abs(ramp) - 1), ramp);
    case Wave::Form::sawtooth_up: return ramp;
    case Wave::Form::sawtooth_down: return -ramp;
    case Wave::Form::steady: break;
  }
  return 1;
}

float wave_value(const Wave& wave, Time elapsed, Time length, Time period) {
  return static_cast<float>(envelope_at(wave, elapsed, length) *
                            form_at(wave.form, fraction(elapsed % period, period)));
}

}  // namespace troupe
