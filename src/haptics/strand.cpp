#include "haptics/strand.hpp"

#include <cmath>

#include "base/maths.hpp"
#include "haptics/contours.hpp"
#include "player/voice.hpp"
#include "player/wave.hpp"
#include "score/haptic_rules.hpp"
#include "score/visit.hpp"

namespace troupe::haptics {
namespace {

constexpr Time waveform_step = 10_ms;  // A waveform's level is the peak of this long on each side.

Time fade_start(const Envelope& envelope, Time length) {
  return std::max(envelope.attack, length - envelope.fade);
}

double level_of(const Envelope& envelope, double magnitude, Time elapsed, Time length) {
  if (elapsed < envelope.attack)
    return maths::lerp(envelope.attack_level, magnitude, fraction(elapsed, envelope.attack));
  const Time start = fade_start(envelope, length);
  if (elapsed < start) return magnitude;
  return maths::lerp(magnitude, envelope.fade_level, fraction(elapsed - start, length - start));
}

Time lerp(Time from, Time to, double part) {
  return from + Time{std::llround(static_cast<double>((to - from).us) * part)};
}

/// A contour's own time, against that of a launch that may stretch it.
struct Stretch {
  Stretch(const Contour& contour, Time launched) : length(launched) {
    if (!contour.amplitude.empty()) own = contour.amplitude.back().time;
    if (!contour.transients.empty()) own = std::max(own, contour.transients.back().time + longest_tap);
  }

  [[nodiscard]] Time inner(Time elapsed) const {
    return own == length ? elapsed : Time{static_cast<std::int64_t>(Wide{elapsed.us} * own.us / length.us)};
  }
  /// The first time at which the contour is at or past `time`.
  [[nodiscard]] Time outer(Time time) const {
    if (own == length || own == Time{}) return time;
    return {static_cast<std::int64_t>((Wide{time.us} * length.us + own.us - 1) / own.us)};
  }

  Time length;
  Time own;
};

class StrandMaker {
 public:
  StrandMaker(const Haptic& haptic, const PackedLaunch& launch, Time elapsed,
              std::optional<float> interpolant, Strands& strands)
      : haptic_(haptic), launch_(launch), elapsed_(elapsed), interpolant_(interpolant), strands_(strands) {}

  void operator()(const Periodic& periodic) {
    make_wave(add_enveloped(periodic.envelope, launch_.magnitude, periodic.style), launch_.period,
              periodic.form);
  }

  void operator()(const MagSweep& sweep) {
    add_enveloped(sweep.envelope, launch_.magnitude, sweep.style).sharpness =
        static_cast<float>(sweep.sharpness);
  }

  void operator()(const Interpolated& blend) {
    const Interpolated::Frame frame = blend_of(blend, interpolant_ ? *interpolant_ : blend.interpolant);
    Strand& strand = add_enveloped(frame.envelope, frame.magnitude, blend.style);
    strand.level *= launch_.magnitude;
    if (frame.period) make_wave(strand, *frame.period, blend.form);
  }

  void operator()(const Waveform& waveform) {
    const auto index_at = [&](Time time) {
      return std::clamp<std::int64_t>(time.us * waveform.rate_hz / 1'000'000, 0,
                                      std::ssize(waveform.samples));
    };
    if (index_at(elapsed_) == std::ssize(waveform.samples)) return;
    const Time middle = elapsed_ - elapsed_ % waveform_step + waveform_step / 2;
    const std::int64_t first = index_at(middle - waveform_step);
    const std::int64_t end = std::max(first + 1, index_at(middle + waveform_step));
    int peak = 0;
    int crossings = 0;
    for (std::int64_t i = first; i < end; ++i) {
      peak = std::max(peak, std::abs(int{waveform.samples[i]}));
      if (i > first && (waveform.samples[i] < 0) != (waveform.samples[i - 1] < 0)) ++crossings;
    }
    Strand& strand = add(Strand::Kind::samples, launch_.magnitude * peak / 32768.0);
    strand.sharpness = static_cast<float>(
        sharpness_of(crossings * waveform.rate_hz / 2.0 / static_cast<double>(end - first)));
    strand.waveform = &waveform;
    strand.gain = launch_.magnitude;
  }

  void operator()(const Transient& transient) { add_tap({}, 1, transient.sharpness); }

  void operator()(const Contour& contour) {
    const Stretch stretch(contour, launch_.length);
    const Time inner = stretch.inner(elapsed_);
    if (!contour.amplitude.empty()) {
      add(Strand::Kind::steady, launch_.magnitude * amplitude_at(contour.amplitude, inner)).sharpness =
          static_cast<float>(value_at(contour.sharpness, inner, usual_sharpness));
    }
    if (const auto next = first_after(contour.transients, inner); next != contour.transients.begin())
      add_tap(stretch.outer((next - 1)->time), (next - 1)->amplitude, (next - 1)->sharpness);
  }

 private:
  Strand& add(Strand::Kind kind, double level) {
    return strands_.items[strands_.count++] = {.kind = kind,
                                               .level = static_cast<float>(level),
                                               .elapsed = elapsed_,
                                               .remaining = launch_.length - elapsed_,
                                               .actuator = haptic_.actuator,
                                               .launch = &launch_};
  }

  Strand& add_enveloped(const Envelope& envelope, double magnitude, Style style) {
    Strand& strand = add(Strand::Kind::steady, level_of(envelope, magnitude, elapsed_, launch_.length));
    strand.style = style;
    return strand;
  }

  static void make_wave(Strand& strand, Time period, Form form) {
    strand.kind = Strand::Kind::wave;
    strand.period = period;
    strand.form = form;
    strand.hz = 1e6 / static_cast<double>(period.us);
    if (period <= longest_wave) strand.sharpness = static_cast<float>(sharpness_of(strand.hz));
  }

  void add_tap(Time start, double amplitude, double sharpness) {
    const Time remaining = start + longest_tap - elapsed_;
    if (remaining <= Time{}) return;
    Strand& strand = add(Strand::Kind::tap, launch_.magnitude * amplitude);
    strand.sharpness = static_cast<float>(sharpness);
    strand.style = Style::sharp;
    strand.elapsed = elapsed_ - start;
    strand.remaining = std::min(strand.remaining, remaining);
  }

  const Haptic& haptic_;
  const PackedLaunch& launch_;
  Time elapsed_;
  std::optional<float> interpolant_;
  Strands& strands_;
};

class CornerFinder {
 public:
  CornerFinder(const PackedLaunch& launch, Time elapsed) : launch_(launch), elapsed_(elapsed) {}

  void operator()(const Periodic& periodic) { offer(periodic.envelope, launch_.period); }
  void operator()(const MagSweep& sweep) { offer(sweep.envelope, {}); }
  void operator()(const Interpolated& blend) {
    const Interpolated::Frame frame = blend_of(blend, blend.interpolant);
    offer(frame.envelope, frame.period.value_or(Time{}));
  }
  void operator()(const Waveform& /*waveform*/) {
    offer(elapsed_ - elapsed_ % waveform_step + waveform_step);
  }
  void operator()(const Transient& transient) { offer_tap({}, transient.sharpness); }

  void operator()(const Contour& contour) {
    const Stretch stretch(contour, launch_.length);
    const auto offer_next = [&](const auto& items) {
      const auto next = first_after(items, stretch.inner(elapsed_));
      if (next != items.end()) offer(stretch.outer(next->time));
      return next;
    };
    offer_next(contour.amplitude);
    offer_next(contour.sharpness);
    if (const auto next = offer_next(contour.transients); next != contour.transients.begin())
      offer_tap(stretch.outer((next - 1)->time), (next - 1)->sharpness);
  }

  [[nodiscard]] Time corner() const { return std::min(corner_, launch_.length); }

 private:
  void offer(Time time) {
    if (time > elapsed_) corner_ = std::min(corner_, time);
  }

  void offer(const Envelope& envelope, Time period) {
    offer(envelope.attack);
    offer(fade_start(envelope, launch_.length));
    for (int quarter = 1; quarter <= 4 && period > longest_wave; ++quarter)
      offer(elapsed_ - elapsed_ % period + (period * quarter + 3_us) / 4);
  }

  void offer_tap(Time start, double sharpness) {
    offer(start + tap_length(sharpness) / 2);
    offer(start + tap_length(sharpness));
    offer(start + longest_tap);
  }

  const PackedLaunch& launch_;
  Time elapsed_;
  Time corner_ = Time::endless();
};

}  // namespace

void Strand::let_tap_die() {
  level *= static_cast<float>(std::clamp(2 - 2 * fraction(elapsed, tap_length(sharpness)), 0.0, 1.0));
}

float Strand::level_at(double phase) const {
  if (period <= longest_wave) return level;
  constexpr std::array forms{Wave::Form::square, Wave::Form::triangle, Wave::Form::sine,
                             Wave::Form::sawtooth_up, Wave::Form::sawtooth_down};
  // A sawtooth's pulse is one whole ramp.
  if (form >= Form::sawtooth_up) phase += phase < 0.5 ? 0.5 : -0.5;
  return level * static_cast<float>(0.5 + 0.5 * form_at(forms[static_cast<std::size_t>(form)], phase));
}

void find_strands(const Haptic& haptic, const PackedLaunch& launch, Time elapsed,
                  std::optional<float> interpolant, Strands& strands) {
  strands.count = 0;
  std::visit(StrandMaker(haptic, launch, elapsed, interpolant, strands), haptic.kind);
}

Time next_corner(const Haptic& haptic, const PackedLaunch& launch, Time elapsed) {
  CornerFinder finder(launch, elapsed);
  std::visit(finder, haptic.kind);
  return finder.corner();
}

Interpolated::Frame blend_of(const Interpolated& blend, double interpolant) {
  const auto& frames = blend.frames;
  const auto next =
      std::find_if(frames.begin(), frames.end(), [&](const auto& f) { return f.at > interpolant; });
  const Interpolated::Frame& from = next == frames.begin() ? *next : *(next - 1);
  const Interpolated::Frame& to = next == frames.end() ? from : *next;
  const double part = &from == &to ? 0 : (interpolant - from.at) / (to.at - from.at);
  Interpolated::Frame frame{.magnitude = maths::lerp(from.magnitude, to.magnitude, part),
                            .period = part < 0.5 ? from.period : to.period};
  if (from.period && to.period) frame.period = lerp(*from.period, *to.period, part);
  frame.envelope = {lerp(from.envelope.attack, to.envelope.attack, part),
                    maths::lerp(from.envelope.attack_level, to.envelope.attack_level, part),
                    lerp(from.envelope.fade, to.envelope.fade, part),
                    maths::lerp(from.envelope.fade_level, to.envelope.fade_level, part)};
  return frame;
}

}  // namespace troupe::haptics
