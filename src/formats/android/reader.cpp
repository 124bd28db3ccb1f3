#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "formats/android/android.hpp"
#include "formats/touch/importing.hpp"
#include "haptics/contours.hpp"
#include "score/names.hpp"

namespace troupe::android {
namespace {

using haptics::Contour;
using xml::Attributes;
using xml::Element;

/// Makes one contour of all that is in a `vibration-effect`.
class EffectReader {
 public:
  EffectReader(std::optional<Diagnostic>& fault, Report& report) : fault_(fault), report_(report) {}

  void read_children(const Element& parent) {
    for (const Element& child : parent.children) {
      if (!fault_) read(child);
    }
  }

  /// What repeats is an effect of its own, since only a launch can repeat.
  void add_to(Score& score, FreshNames& names) && {
    Timeline& timeline = score.timelines.back();
    const auto launch = [&](Contour contour, const std::string& track, Time time) {
      score.effects.push_back({names.claim(timeline.name + " " + track), Haptic{std::move(contour)}});
      timeline.tracks.push_back({track, Launches{{{time, score.effects.back().name}}}});
    };
    if (!preamble_) return launch(std::move(contour_), "vibration", {});
    if (loop_start_ > Time{}) launch(std::move(*preamble_), "preamble", {});
    launch(std::move(contour_), "repeating", loop_start_);
    if (now_ == Time{}) return;
    const std::int64_t count = 5000_ms / std::max(now_, 1_ms);  // A phone has no shorter step.
    timeline.repeats.push_back({loop_start_, loop_start_ + now_, std::max<std::int64_t>(1, count)});
    report_.note(loop_place_,
                 fmt::format("on a phone this repeats until it is stopped, and here it plays {} times",
                             timeline.repeats[0].count + 1));
  }

 private:
  void read(const Element& element) {
    Attributes in(element, fault_);
    if (element.is("waveform-effect") || element.is("repeating-effect") || element.is("preamble")) {
      read_children(element);
    } else if (element.is("repeating")) {
      if (preamble_) return in.fail("only one part of an effect can repeat");
      preamble_ = std::exchange(contour_, {});
      loop_start_ = std::exchange(now_, {});
      loop_place_ = element.place();
      read_children(element);
    } else if (element.is("waveform-entry")) {
      read_entry(in);
    } else if (element.is("primitive-effect")) {
      read_primitive(in);
    } else if (element.is("predefined-effect")) {
      read_predefined(in);
    } else if (element.is("basic-envelope-effect") || element.is("waveform-envelope-effect")) {
      read_envelope(element, in);
    } else {
      report_.warn(element.place(), in_quotes(element.name) + " is not understood, so it is not felt");
    }
    if (now_ > limits::timeline_length) in.fail("the effect is longer than the limit of 24 hours");
  }

  static double within(Attributes& in, std::string_view name, double most,
                       std::optional<double> fallback = {}) {
    const double value = in.number(name, fallback);
    if (value >= 0 && value <= most) return value;
    in.fail(fmt::format("\"{}\" must be from 0 to {}, but it is {}", name, most, value));
    return 0;
  }

  static Time time_in(Attributes& in, std::string_view name, std::optional<double> fallback = {}) {
    return *Time::from_ms(within(in, name, limits::timeline_length.ms(), fallback));
  }

  /// The amplitude may have been left above zero, by an earlier part that has ended since.
  void start_from(double amplitude) {
    haptics::Points& points = contour_.amplitude;
    if (!points.empty() && points.back().time < now_)
      points.insert(points.end(), {{points.back().time, 0}, {now_, 0}});
    if (points.empty() || points.back().value != amplitude) points.push_back({now_, amplitude});
  }

  void read_entry(Attributes& in) {
    constexpr double phones_default = 1;
    const std::string* word = in.take("amplitude");
    const bool is_default = word != nullptr && (equal_ignoring_case(*word, "default") || *word == "-1");
    const double amplitude = is_default ? phones_default : within(in, "amplitude", 255) / 255;
    start_from(amplitude);
    now_ += time_in(in, "durationMs");
    contour_.amplitude.push_back({now_, amplitude});
  }

  void play(const Primitive& primitive, double scale) {
    const Time length = milliseconds(primitive.ms);
    if (primitive.peak_at < 0) {
      contour_.transients.push_back({now_, scale * primitive.peak, primitive.sharpness});
    } else {
      start_from(0);
      const Time peak = now_ + milliseconds(std::lround(primitive.ms * primitive.peak_at));
      contour_.amplitude.insert(contour_.amplitude.end(),
                                {{peak, scale * primitive.peak}, {now_ + length, 0}});
      contour_.sharpness.insert(contour_.sharpness.end(),
                                {{now_, primitive.sharpness}, {now_ + length, primitive.sharpness}});
    }
    last_start_ = now_;
    now_ += length;
  }

  void read_primitive(Attributes& in) {
    constexpr std::array<std::string_view, 2> delay_types{"pause", "relative_start_offset"};
    std::vector<std::string_view> names;
    names.reserve(primitives.size());
    for (const Primitive& each : primitives) names.push_back(each.name);
    const Time delay = time_in(in, "delayMs", 0);
    now_ = in.choice("delayType", delay_types, 0) == 0 ? now_ + delay : std::max(now_, last_start_ + delay);
    play(primitives.at(in.choice("name", names)), within(in, "scale", 1, 1));
  }

  void read_predefined(Attributes& in) {
    constexpr std::array<std::string_view, 7> names{"click", "double_click", "heavy_click", "thud",
                                                    "tick",  "texture_tick", "pop"};
    const std::string_view name = names.at(in.choice("name", names));
    if (name.ends_with("tick")) return play(primitives[1], name == "tick" ? 1 : 0.5);
    if (name == "thud") return play(primitives[3], 1);
    play(primitives[0], name == "heavy_click" ? 1 : 0.7);
    if (name != "double_click") return;
    now_ += 100_ms;
    play(primitives[0], 0.7);
  }

  void read_envelope(const Element& element, Attributes& in) {
    const bool is_basic = element.is("basic-envelope-effect");
    const auto add_sharpness = [&](Attributes& from, std::string_view basic, std::string_view hz) {
      contour_.sharpness.push_back(
          {now_, is_basic ? within(from, basic, 1) : haptics::sharpness_of(within(from, hz, 1e5))});
    };
    start_from(0);
    if (in.has(is_basic ? "initialSharpness" : "initialFrequencyHz"))
      add_sharpness(in, "initialSharpness", "initialFrequencyHz");
    for (const Element& child : element.children) {
      Attributes point(child, fault_);
      now_ += time_in(point, "durationMs");
      contour_.amplitude.push_back({now_, within(point, is_basic ? "intensity" : "amplitude", 1)});
      add_sharpness(point, "sharpness", "frequencyHz");
    }
  }

  std::optional<Diagnostic>& fault_;
  Report& report_;
  Contour contour_;
  Time now_;
  Time last_start_;
  std::optional<Contour> preamble_;
  Time loop_start_;
  std::string loop_place_;
};

class DocumentReader {
 public:
  explicit DocumentReader(Report& report) : report_(report) {}

  /// Device makers wrap effects in elements of their own, which may give them an id.
  void find_effects(const Element& element, std::string name) {
    if (const std::string* id = Attributes(element, fault).take("id")) name = "constant " + *id;
    if (!element.is("vibration-effect") && !element.is("vibration")) {
      for (const Element& child : element.children) find_effects(child, name);
      return;
    }
    score.timelines.push_back({.name = names_.claim(name)});
    EffectReader reader(fault, report_);
    reader.read_children(element);
    std::move(reader).add_to(score, names_);
  }

  Score score;
  std::optional<Diagnostic> fault;

 private:
  Report& report_;
  FreshNames names_{score};
};

}  // namespace

Result<Score> score_of(const Element& root, std::string_view name, Report& report) {
  DocumentReader reader(report);
  reader.find_effects(root, std::string(name));
  if (reader.fault) return failure(*reader.fault);
  if (reader.score.timelines.empty()) return failure(root.place(), "it holds no \"vibration-effect\"");
  return touch::keep_playable(std::move(reader.score), report);
}

}  // namespace troupe::android
