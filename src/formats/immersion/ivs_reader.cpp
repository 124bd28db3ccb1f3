#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "formats/immersion/immersion.hpp"
#include "formats/touch/importing.hpp"
#include "formats/xml/xml.hpp"

namespace troupe::immersion {
namespace {

using xml::Attributes;
using xml::Element;

/// Any time that a timeline can hold is far below the bound, and its rules refuse the rest by name.
Time time_of(double ms) {
  return *Time::from_ms(std::clamp(ms, -1e12, 1e12));
}

Time duration_in(Attributes& attributes, std::string_view name) {
  const std::string* text = attributes.take(name);
  if (text != nullptr && equal_ignoring_case(*text, "infinite")) return Time::endless();
  const double ms = attributes.number(name);
  return ms == endless_ms ? Time::endless() : time_of(ms);
}

Time period_in(Attributes& attributes, std::string_view name) {
  const double period = attributes.number(name);
  if (period < 0) return time_of((period + microsecond_bit) / 1000);
  return time_of(period >= microsecond_bit ? (period - microsecond_bit) / 1000 : period);
}

class Reader {
 public:
  explicit Reader(Report& report) : report_(report) {}

  Result<Score> read(const Element& root) {
    Element rest = Attributes(root, fault_).rest();
    Element rest_of_effects{.name = "effects"};
    for (const Element& child : root.children) {
      if (!child.is("effects")) {
        keep_stranger(child, rest);
        continue;
      }
      rest_of_effects.attributes = child.attributes;
      for (const Element& each : child.children) read_effect(each, rest_of_effects);
    }
    if (fault_) return failure(*fault_);
    keep(rest, score_.extras);
    keep(rest_of_effects, score_.extras, "effects");
    return finish_reading(std::move(score_), report_);
  }

 private:
  static void keep(const Element& rest, Extras& extras, std::string_view name = "rest") {
    if (!rest.attributes.empty() || !rest.children.empty() || !rest.text.empty())
      touch::keep(extras, format, name, xml::to_json(rest));
  }

  void keep_with_children(const Element& element, const Attributes& attributes, Extras& extras) {
    Element rest = attributes.rest();
    constexpr std::array<std::string_view, 9> optional{
        "attack-time", "attack-level",      "fade-time",          "fade-level",     "style",
        "waveform",    "duration-override", "magnitude-override", "period-override"};
    for (const xml::Attribute& unknown : rest.attributes) {
      const auto meant = closest(unknown.name, optional);
      if (meant && !attributes.has(*meant)) {
        report_.warn(element.place(),
                     "the attribute " + in_quotes(unknown.name) + " is unknown, so it has no effect",
                     did_you_mean(unknown.name, optional));
      }
    }
    rest.children = element.children;
    keep(rest, extras);
  }

  void keep_stranger(const Element& stranger, Element& rest) {
    report_.note(stranger.place(),
                 "the element " + in_quotes(stranger.name) + " is unknown, so it is kept but not played");
    rest.children.push_back(stranger);
  }

  void read_effect(const Element& element, Element& rest) {
    if (element.is("basis-effect")) return read_basis(element);
    if (element.is("timeline-effect")) return read_timeline(element);
    keep_stranger(element, rest);
  }

  void read_basis(const Element& element) {
    Attributes in(element, fault_);
    Effect& effect = score_.effects.emplace_back(Effect{.name = in.text("name")});
    const std::string type = lower_case(in.text("type"));
    if (type != "periodic" && type != "magsweep") {
      report_.warn(element.place(), fmt::format("{} is of the unknown type {}, so it is kept but silent",
                                                in_quotes(effect.name), in_quotes(type)));
      effect.shape = Haptic{haptics::Waveform{}};
      return touch::keep(effect.extras, format, "whole", xml::to_json(element));
    }
    const auto level = [&](std::string_view name) { return in.number(name, 0) / full_magnitude; };
    const haptics::Envelope envelope{time_of(in.number("attack-time", 0)), level("attack-level"),
                                     time_of(in.number("fade-time", 0)), level("fade-level")};
    const Time duration = duration_in(in, "duration");
    const auto style = static_cast<haptics::Style>(in.choice("style", style_words, 1));
    effect.magnitude = in.number("magnitude") / full_magnitude;
    Haptic haptic{haptics::MagSweep{.duration = duration, .style = style, .envelope = envelope}};
    if (type == "periodic") {
      haptic.kind = haptics::Periodic{duration, period_in(in, "period"),
                                      static_cast<haptics::Form>(in.choice("waveform", form_words, 0)), style,
                                      envelope};
    }
    const double actuator = in.number(in.has("actuator") ? "actuator" : "actuator-index", 0);
    if (!in.has("actuator") && in.has("actuator-index"))
      touch::keep(effect.extras, format, "actuator-index", true);
    haptic.actuator = static_cast<int>(std::clamp(actuator, -1.0, 1e6));
    effect.shape = std::move(haptic);
    keep_with_children(element, in, effect.extras);
  }

  void read_timeline(const Element& element) {
    Attributes in(element, fault_);
    Timeline timeline{.name = in.text("name")};
    Element rest = in.rest();
    std::vector<Launch> launches;
    for (const Element& child : element.children) {
      if (child.is("launch-event")) {
        launches.push_back(launch_in(child));
      } else if (child.is("repeat-event")) {
        timeline.repeats.push_back(repeat_in(child));
      } else {
        keep_stranger(child, rest);
      }
    }
    make_tracks(std::move(launches), timeline);
    keep(rest, timeline.extras);
    score_.timelines.push_back(std::move(timeline));
  }

  Launch launch_in(const Element& element) {
    Attributes in(element, fault_);
    Launch launch{time_of(in.number("time")), in.text("effect")};
    if (in.has("duration-override")) launch.duration = duration_in(in, "duration-override");
    if (in.has("magnitude-override")) launch.magnitude = in.number("magnitude-override") / full_magnitude;
    if (in.has("period-override")) launch.period = period_in(in, "period-override");
    keep_with_children(element, in, launch.extras);
    return launch;
  }

  Repeat repeat_in(const Element& element) {
    Attributes in(element, fault_);
    const Time start = time_of(in.number("time"));
    Repeat repeat{start, start + time_of(in.number("duration")),
                  std::llround(std::clamp(in.number("count"), -1.0, 1e15))};
    keep_with_children(element, in, repeat.extras);
    return repeat;
  }

  Report& report_;
  Score score_;
  std::optional<Diagnostic> fault_;
};

}  // namespace

Result<Score> read_ivs(const Source& source, Report& report) {
  return xml::parse(source.bytes).and_then([&](const Element& root) { return Reader(report).read(root); });
}

}  // namespace troupe::immersion
