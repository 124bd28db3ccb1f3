#include "score/item_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <unordered_set>

#include "base/text.hpp"
#include "score/haptic_rules.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

/// Why something is not allowed; empty if it is.
using Fault = std::string;

Fault first_of(std::initializer_list<Fault> faults) {
  const auto* found = std::find_if(faults.begin(), faults.end(), [](const Fault& f) { return !f.empty(); });
  return found != faults.end() ? *found : Fault();
}

Fault unless(bool holds, const char* cause) {
  return holds ? Fault() : cause;
}

Fault time_fault(const char* what, Time time) {
  if (time < Time{}) return fmt::format("its {} is negative", what);
  if (time > limits::timeline_length) return fmt::format("its {} is past the limit of 24 hours", what);
  return {};
}

Fault endless_time_fault(const char* what, Time time) {
  return time == Time::endless() ? Fault() : time_fault(what, time);
}

Fault span_fault(Time start, const char* what, Time length) {
  const Fault fault = first_of({time_fault("time", start), time_fault(what, length)});
  return fault.empty() ? time_fault("end", start + length) : fault;
}

Fault period_fault(Time period) {
  return first_of({unless(period > Time{}, "its period is not above zero"), time_fault("period", period)});
}

Fault number_fault(std::initializer_list<double> numbers) {
  return unless(std::all_of(numbers.begin(), numbers.end(), [](double n) { return std::isfinite(n); }),
                "one of its values is not a finite number");
}

Fault easing_fault(const Easing& easing) {
  if (easing.shape != Easing::Shape::bezier) return {};
  const auto [x1, y1, x2, y2] = easing.handles;
  return first_of(
      {unless(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1, "its Bézier handles' x must lie in 0..1"),
       unless(std::abs(y1) <= 1000 && std::abs(y2) <= 1000, "its Bézier handles' y must lie in ±1000")});
}

Fault channels_fault(const std::vector<std::string>& channels) {
  std::unordered_set<std::string_view> seen;
  for (const std::string& channel : channels) {
    if (channel.empty()) return "one of its channels has no name";
    if (!seen.insert(channel).second) return "it names the channel " + in_quotes(channel) + " twice";
  }
  return unless(!channels.empty(), "it names no channel");
}

Fault fault_of(const Key& key) {
  return first_of(
      {span_fault(key.time, "hold", key.hold), easing_fault(key.easing),
       unless(std::none_of(key.values.begin(), key.values.end(), [](double v) { return std::isinf(v); }),
              "one of its values is infinite")});
}

Fault fault_of(const Launch& launch) {
  return first_of(
      {time_fault("time", launch.time), endless_time_fault("duration", launch.duration.value_or(Time{})),
       launch.period ? period_fault(*launch.period) : Fault(), number_fault({launch.magnitude.value_or(0)})});
}

Fault fault_of(const Move& move) {
  return first_of({span_fault(move.time, "duration", move.duration),
                   number_fault({move.target, move.variability}),
                   unless(!(move.variability < 0), "its variability is negative")});
}

Fault fault_of(const Drive& drive) {
  return first_of(
      {span_fault(drive.time, "duration", drive.duration), number_fault({drive.speed, drive.radius_mm})});
}

Fault fault_of(const HeadingRecord& record) {
  return time_fault("time", record.time);
}

Fault fault_of(const Turn& turn) {
  return first_of(
      {span_fault(turn.time, "duration", turn.duration),
       number_fault({turn.offset_deg, turn.speed, turn.acceleration, turn.deceleration, turn.tolerance_deg}),
       unless(turn.half_turns >= 0, "its number of half turns is negative")});
}

Fault fault_of(const Signal& signal) {
  return time_fault("time", signal.time);
}

Fault fault_of(const SoundCue& cue) {
  Fault fault = time_fault("time", cue.time);
  for (const auto& group : cue.groups) {
    for (const SoundChoice& choice : group)
      fault = first_of({fault, number_fault({choice.volume, choice.probability})});
  }
  for (const SoundParameter& parameter : cue.parameters) {
    fault = first_of(
        {fault, span_fault(cue.time, "parameter's time", parameter.time), number_fault({parameter.value})});
  }
  return fault;
}

Fault fault_of(const SpriteKey& key) {
  return first_of(
      {time_fault("time", key.time), number_fault({key.opacity_percent}),
       unless(key.layer >= 0 && key.layer <= 10, "its layer must be 1 to 10, or that of the eyes")});
}

Fault fault_of(const Flipbook& flipbook) {
  return first_of({time_fault("time", flipbook.time), number_fault({flipbook.scanline_opacity})});
}

Fault fault_of(const Media& media) {
  return first_of({span_fault(media.time, "duration", media.duration), number_fault({media.volume}),
                   unless(!media.path.empty(), "it names no file")});
}

Fault fault_of(const Wave& wave) {
  return first_of({channels_fault(wave.channels), endless_time_fault("duration", wave.duration),
                   period_fault(wave.period), time_fault("attack", wave.attack),
                   time_fault("fade", wave.fade)});
}

Fault fault_of(const Emote& emote) {
  return endless_time_fault("duration", emote.duration);
}

Fault fault_of(const Look& look) {
  return first_of(
      {number_fault({look.yaw_deg, look.pitch_deg}), endless_time_fault("duration", look.duration)});
}

Fault fault_of(const haptics::Envelope& envelope) {
  return first_of({time_fault("attack", envelope.attack), time_fault("fade", envelope.fade),
                   number_fault({envelope.attack_level, envelope.fade_level})});
}

Fault fault_of(const haptics::Periodic& periodic) {
  return first_of({endless_time_fault("duration", periodic.duration), period_fault(periodic.period),
                   fault_of(periodic.envelope)});
}

Fault fault_of(const haptics::MagSweep& sweep) {
  return first_of({endless_time_fault("duration", sweep.duration), number_fault({sweep.sharpness}),
                   fault_of(sweep.envelope)});
}

Fault fault_of(const haptics::Interpolated& blend) {
  Fault fault = first_of({unless(!blend.frames.empty(), "it has no frames"),
                          number_fault({blend.interpolant}), endless_time_fault("duration", blend.duration)});
  for (const haptics::Interpolated::Frame& frame : blend.frames) {
    fault = first_of({fault, number_fault({frame.at, frame.magnitude}),
                      frame.period ? period_fault(*frame.period) : Fault(), fault_of(frame.envelope)});
  }
  return fault;
}

Fault fault_of(const haptics::Waveform& waveform) {
  if (waveform.rate_hz < 1 || waveform.rate_hz > 65'535) return "its rate must be from 1 to 65,535 Hz";
  return first_of({unless(waveform.bits == 8 || waveform.bits == 16, "its bits must be 8 or 16"),
                   time_fault("end", haptics::length_of({waveform}))});
}

Fault fault_of(const haptics::Transient& transient) {
  return number_fault({transient.sharpness});
}

Fault fault_of(const haptics::Contour& contour) {
  const auto at = [](const char* what, Time time, std::initializer_list<double> values) {
    const Fault fault = first_of({time_fault("time", time), number_fault(values)});
    return fault.empty() ? fault : fmt::format("in its {} at {}, {}", what, to_string(time), fault);
  };
  for (const auto* points : {&contour.amplitude, &contour.sharpness}) {
    for (const haptics::Contour::Point& point : *points) {
      if (Fault fault = at("point", point.time, {point.value}); !fault.empty()) return fault;
    }
  }
  for (const haptics::Contour::Tap& tap : contour.transients) {
    if (Fault fault = at("transient", tap.time, {tap.amplitude, tap.sharpness}); !fault.empty()) return fault;
  }
  return {};
}

Fault fault_of(const Haptic& haptic) {
  if (haptic.actuator < 0 || haptic.actuator >= haptics::actuator_count)
    return fmt::format("its actuator must be from 0 to {}", haptics::actuator_count - 1);
  return std::visit([](const auto& kind) { return fault_of(kind); }, haptic.kind);
}

/// Reports faults in one track or effect.
struct Judge {
  std::string place;
  Report& report;

  void whole(Fault fault) const {
    if (!fault.empty()) report.error(place, std::move(fault));
  }
  void item(Time time, Fault fault) const {
    if (!fault.empty()) report.error(place + ", " + to_string(time), std::move(fault));
  }
  void curve(const Curve& curve) const {
    whole(channels_fault(curve.channels));
    for (const Key& key : curve.items) {
      item(key.time,
           key.values.size() == curve.channels.size()
               ? fault_of(key)
               : fmt::format("the number of its values, {}, is not that of the curve's channels, {}",
                             key.values.size(), curve.channels.size()));
    }
  }
};

}  // namespace

void check_items(const Timeline& timeline, Report& report) {
  for (const Track& track : timeline.tracks) {
    const Judge judge{place_of(timeline.name, track.name), report};
    if (const auto* curve = std::get_if<Curve>(&track.content)) {
      judge.curve(*curve);
    } else {
      for_each_item(track, [&](const auto& item) { judge.item(item.time, fault_of(item)); });
    }
  }
  for (const Marker& marker : timeline.markers) {
    Judge{place_of_marker(timeline.name, marker.name), report}.whole(time_fault("time", marker.time));
  }
  Judge{place_of(timeline.name), report}.whole(time_fault("end", timeline.end.value_or(Time{})));
}

void check_items(const Effect& effect, Report& report) {
  const Judge judge{place_of_effect(effect.name), report};
  judge.whole(number_fault({effect.magnitude}));
  std::visit(Overloaded{[&](const Curve& curve) { judge.curve(curve); },
                        [&](const auto& shape) { judge.whole(fault_of(shape)); }},
             effect.shape);
}

}  // namespace troupe
