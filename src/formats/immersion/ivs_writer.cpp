#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "formats/immersion/immersion.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/ordering.hpp"
#include "formats/touch/passage.hpp"
#include "formats/xml/xml.hpp"
#include "haptics/contours.hpp"
#include "haptics/ranges.hpp"
#include "haptics/strand.hpp"
#include "score/haptic_rules.hpp"
#include "score/names.hpp"
#include "score/place.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"

namespace troupe::immersion {
namespace {

using namespace haptics;
using touch::Passage;
using xml::Element;

constexpr touch::Platform platform{format, "IVS", false, true};

Periodic tap_of(double sharpness) {
  const Time length = milliseconds(tap_length(sharpness) / 1_ms);
  return {length,
          Time{std::llround(1e6 / hz_of(sharpness))},
          Form::sine,
          Style::sharp,
          {.fade = milliseconds(length / 2_ms)}};
}

/// What the reader kept of an element, with no name of its own if it kept nothing.
Element kept_element(const Extras& extras, std::string_view name) {
  const Json* json = touch::kept(extras, format, name);
  return (json != nullptr ? xml::from_json(*json) : std::nullopt).value_or(Element{});
}

Element with_rest(Element element, const Extras& extras, std::string_view name = "rest") {
  Element rest = kept_element(extras, name);
  element.attributes.insert(element.attributes.end(), rest.attributes.begin(), rest.attributes.end());
  element.children.insert(element.children.end(), rest.children.begin(), rest.children.end());
  element.text = std::move(rest.text);
  return element;
}

/// The one launch of a timeline that the reader made for an effect, if it is still only that.
const Launch* stand_in(const Timeline& timeline) {
  const bool is_bare = touch::kept(timeline.extras, format, "is_effect") != nullptr &&
                       timeline.tracks.size() == 1 && timeline.repeats.empty() && !timeline.end &&
                       !timeline.tracks[0].mute;
  const std::span<const Launch> launches =
      is_bare ? launches_of(timeline.tracks[0]) : std::span<const Launch>();
  return launches.size() == 1 && launches[0] == Launch{.effect = launches[0].effect} ? launches.data()
                                                                                     : nullptr;
}

/// A magnitude scales the whole of a blend, but not the levels of a basis effect's envelope.
bool scales_an_envelope(const Passage& passage) {
  for (const Timeline& timeline : passage.score().timelines) {
    for (const Track& track : timeline.tracks) {
      for (const Launch& launch : launches_of(track)) {
        const Effect* effect = launch.magnitude ? passage.effect_of(launch) : nullptr;
        const auto* blend = effect != nullptr ? kind_in<Interpolated>(*effect) : nullptr;
        const Envelope envelope =
            blend != nullptr ? blend_of(*blend, blend->interpolant).envelope : Envelope();
        if (envelope.attack_level != 0 || envelope.fade_level != 0) return true;
      }
    }
  }
  return false;
}

/// Otherwise rounding might take a launch into or out of a repeat.
bool repeats_in_whole_ms(const Timeline& timeline) {
  const auto is_whole = [](Time time) { return time % 1_ms == Time{}; };
  bool holds = true;
  for (const Repeat& repeat : timeline.repeats)
    holds = holds && is_whole(repeat.start) && is_whole(repeat.end);
  for (const Track& track : timeline.tracks) {
    for (const Launch& launch : launches_of(track)) holds = holds && is_whole(launch.time);
  }
  return holds || timeline.repeats.empty();
}

class Writer {
 public:
  Writer(const Score& score, Report& report) : score_(score), report_(report), names_(score) {}

  Result<void> add(const Passage& passage) {
    const Timeline& timeline = passage.timeline();
    const auto& effects = passage.score().effects;
    const bool is_launches = passage.is_plain(false) && !scales_an_envelope(passage) &&
                             std::all_of(effects.begin(), effects.end(), can_hold);
    if (const Launch* only = stand_in(timeline);
        only != nullptr && is_launches && passage.effect_of(*only) != nullptr) {
      bases_[only->effect].alone_as = timeline.name;
      return {};
    }
    Element element{"timeline-effect", {{"name", timeline.name}}};
    Result<void> filled = is_launches ? add_launches(passage, element) : add_ramps(passage, element);
    if (is_late_) {
      return failure(place_of(timeline.name), "unrolled, it launches past IVS's limit of 900,000 ms",
                     "stop it sooner with --until");
    }
    timelines_.push_back(with_rest(std::move(element), timeline.extras));
    return filled;
  }

  std::string finish(bool whole_library) {
    Element effects{.name = "effects", .children = std::move(timelines_)};
    for (const Effect& effect : score_.effects) {
      const auto found = bases_.find(effect.name);
      const bool is_spare = whole_library && std::holds_alternative<Haptic>(effect.shape) && can_hold(effect);
      const Use use = found != bases_.end() ? found->second : Use{is_spare};
      if (!use.alone_as.empty()) effects.children.push_back(basis_of(effect, use.alone_as));
      if (use.is_written) effects.children.push_back(basis_of(effect, effect.name));
    }
    for (const Effect& effect : made_) effects.children.push_back(basis_of(effect, effect.name));
    if (has_rounded_) report_.warn({}, "times are rounded to whole milliseconds");
    Element root{.name = "ivs-file", .children = {with_rest(std::move(effects), score_.extras, "effects")}};
    return xml::to_text(with_rest(std::move(root), score_.extras));
  }

 private:
  /// An effect that was only mixed into ramps is written in neither way.
  struct Use {
    bool is_written = false;
    std::string alone_as;
  };

  static bool can_hold(const Effect& effect) {
    return kind_in<Contour>(effect) == nullptr &&
           (kind_in<Waveform>(effect) == nullptr || touch::kept(effect.extras, format, "whole") != nullptr);
  }

  std::string ms(Time time) {
    has_rounded_ = has_rounded_ || (time != Time::endless() && time % 1_ms != Time{});
    return std::to_string(time == Time::endless() ? endless_ms : (time + 500_us) / 1_ms);
  }
  static std::string period(Time time) {
    return std::to_string(time % 1_ms == Time{} || time.us >= microsecond_bit ? time / 1_ms
                                                                              : time.us - microsecond_bit);
  }
  static std::string level(double value) {
    return std::to_string(std::llround(std::clamp(value * full_magnitude, -1e15, 1e15)));
  }

  Element launch_of(const Launch& launch) {
    is_late_ = is_late_ || launch.time > latest_start;
    Element element{"launch-event", {{"time", ms(launch.time)}, {"effect", launch.effect}}};
    auto& attributes = element.attributes;
    if (launch.duration) attributes.push_back({"duration-override", ms(*launch.duration)});
    if (launch.magnitude) attributes.push_back({"magnitude-override", level(*launch.magnitude)});
    const Json* idle = touch::kept(launch.extras, format, "period_ms");
    const auto given =
        idle != nullptr && idle->number() != nullptr ? Time::from_ms(*idle->number()) : launch.period;
    if (given) attributes.push_back({"period-override", period(*given)});
    return with_rest(std::move(element), launch.extras);
  }

  Result<void> add_launches(const Passage& passage, Element& element) {
    const Timeline& timeline = passage.timeline();
    const bool is_flat = passage.score().timelines.size() == 1 && repeats_in_whole_ms(timeline);
    Result<std::vector<Launch>> launches = is_flat ? std::vector<Launch>() : passage.unrolled_launches();
    if (!launches) return failure(launches.error());
    for (const Track* track : is_flat ? playing_tracks(timeline) : std::vector<const Track*>())
      launches->insert(launches->end(), launches_of(*track).begin(), launches_of(*track).end());
    for (Launch& launch : *launches) {
      const Effect* effect = passage.effect_of(launch);
      if (effect == nullptr) continue;
      bases_[effect->name].is_written = true;
      if (const auto* blend = kind_in<Interpolated>(*effect); blend != nullptr && launch.magnitude)
        *launch.magnitude *= blend_of(*blend, blend->interpolant).magnitude;
      element.children.push_back(launch_of(launch));
    }
    touch::restore_order(element.children, touch::kept(timeline.extras, format, "order"));
    for (const Repeat& repeat : is_flat ? timeline.repeats : std::vector<Repeat>()) {
      element.children.push_back(with_rest({"repeat-event",
                                            {{"time", ms(repeat.start)},
                                             {"duration", ms(repeat.end - repeat.start)},
                                             {"count", std::to_string(repeat.count)}}},
                                           repeat.extras));
    }
    return {};
  }

  static Time whole(Time time) { return milliseconds((time + 500_us) / 1_ms); }

  /// An attack's time and level cannot be overridden, so each shape of ramp needs an effect.
  Result<void> add_ramps(const Passage& passage, Element& element) {
    const Result<Contour> contour = passage.contour(Taps::apart);
    if (!contour) return failure(contour.error());
    for (const Effect& effect : passage.score().effects) bases_.try_emplace(effect.name);
    const Points points = thinned(contour->amplitude, 0.01);
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      const Time length = whole(points[i + 1].time) - whole(points[i].time);
      if (length == Time{} || points[i].value + points[i + 1].value == 0) continue;
      const std::int64_t percent = std::llround(100 * points[i].value);
      const MagSweep ramp{.duration = length,
                          .style = Style::smooth,
                          .envelope = {length, static_cast<double>(percent) / 100}};
      const std::string name = made(fmt::format("ramp from {}% in {}", percent, to_string(length)), {ramp});
      element.children.push_back(
          launch_of({.time = whole(points[i].time), .effect = name, .magnitude = points[i + 1].value}));
    }
    for (const Contour::Tap& tap : contour->transients) {
      const std::int64_t tenths = std::llround(10 * tap.sharpness);
      const std::string name =
          made(fmt::format("tap {}", tenths), {tap_of(static_cast<double>(tenths) / 10)});
      element.children.push_back(
          launch_of({.time = whole(tap.time), .effect = name, .magnitude = tap.amplitude}));
    }
    if (!points.empty())
      passage.warn(
          "its amplitude becomes a chain of MagSweep ramps in whole milliseconds, with no sharpness");
    if (!contour->transients.empty()) passage.warn("its transients become short Periodic effects");
    if (passage.clip().data().actuators > 1) passage.warn("its actuators are merged into one");
    return {};
  }

  std::string made(const std::string& wanted, Haptic haptic) {
    const auto [entry, is_new] = made_names_.try_emplace(wanted);
    if (is_new) made_.push_back({entry->second = names_.claim(wanted), std::move(haptic)});
    return entry->second;
  }

  /// As a Periodic, which with no period stands for a MagSweep.
  Periodic basis_in(const Effect& effect, double& magnitude) {
    const auto warn = [&](std::string cause) {
      report_.warn(place_of_effect(effect.name), std::move(cause));
    };
    if (const auto* sweep = kind_in<MagSweep>(effect)) {
      if (sweep->sharpness != usual_sharpness) warn("its sharpness is lost");
      return {sweep->duration, {}, {}, sweep->style, sweep->envelope};
    }
    if (const auto* transient = kind_in<Transient>(effect)) {
      warn("the transient becomes a short Periodic");
      return tap_of(std::clamp(transient->sharpness, 0.0, 1.0));
    }
    if (const auto* blend = kind_in<Interpolated>(effect)) {
      warn("the blend is fixed at its own interpolant");
      Interpolated::Frame frame = blend_of(*blend, blend->interpolant);
      frame.envelope.attack_level *= magnitude;
      frame.envelope.fade_level *= magnitude;
      magnitude *= frame.magnitude;
      return {blend->duration, frame.period.value_or(Time{}), blend->form, blend->style, frame.envelope};
    }
    return *kind_in<Periodic>(effect);
  }

  Element basis_of(const Effect& effect, const std::string& name) {
    constexpr std::size_t longest_name = 128;
    if (name.size() > longest_name)
      report_.warn(place_of_effect(name), "Immersion's tools take names of up to 128 characters");
    if (kind_in<Waveform>(effect) != nullptr)
      return with_rest({"basis-effect", {{"name", name}}}, effect.extras, "whole");
    double magnitude = effect.magnitude;
    const Periodic basis = basis_in(effect, magnitude);
    const bool is_periodic = basis.period != Time{};
    Element element{"basis-effect",
                    {{"name", name},
                     {"type", is_periodic ? "periodic" : "magsweep"},
                     {"duration", ms(basis.duration)},
                     {"magnitude", level(magnitude)}}};
    const auto add = [&](std::string_view attribute, std::string_view value) {
      if (value != "0") element.attributes.push_back({std::string(attribute), std::string(value)});
    };
    if (is_periodic) add("waveform", form_words[static_cast<std::size_t>(basis.form)]);
    if (is_periodic) add("period", period(basis.period));
    add("style", style_words[static_cast<std::size_t>(basis.style)]);
    add("attack-time", ms(basis.envelope.attack));
    add("attack-level", level(basis.envelope.attack_level));
    add("fade-time", ms(basis.envelope.fade));
    add("fade-level", level(basis.envelope.fade_level));
    if (const int actuator = std::get<Haptic>(effect.shape).actuator; actuator != 0) {
      const bool is_index = touch::kept(effect.extras, format, "actuator-index") != nullptr;
      add(is_index ? "actuator-index" : "actuator", std::to_string(actuator));
      if (!is_index)
        report_.warn(place_of_effect(effect.name),
                     "Immersion's spelling of an actuator index is not known, so its tools may miss it");
    }
    return with_rest(std::move(element), effect.extras);
  }

  const Score& score_;
  Report& report_;
  FreshNames names_;
  std::vector<Element> timelines_;
  std::map<std::string, Use> bases_;
  std::vector<Effect> made_;
  std::map<std::string, std::string> made_names_;
  bool has_rounded_ = false;
  bool is_late_ = false;
};

}  // namespace

Result<std::string> write_ivs(const Score& score, const ExportOptions& options, Report& report) {
  const auto timelines = touch::chosen_timelines(score, options, platform, report);
  if (!timelines) return failure(timelines.error());
  // The library is written whole, so it is judged whole.
  if (const auto lengths = played_lengths(score); !lengths) return failure(lengths.error());
  Score held = score;
  const auto is_immersions = [](const Timeline& each) { return find(each.extras, format) != nullptr; };
  if (std::none_of(score.timelines.begin(), score.timelines.end(), is_immersions))
    bring_into_range(held, report);
  Writer writer(held, report);
  Result<void> added;
  touch::for_each_part(held, *timelines, [&](Score part) {
    added = Passage::of(std::move(part), options, platform, report).and_then([&](const Passage& passage) {
      return writer.add(passage);
    });
    return added.has_value();
  });
  if (!added) return failure(added.error());
  return writer.finish(options.only_clip.empty());
}

}  // namespace troupe::immersion
