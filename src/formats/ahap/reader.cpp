#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "formats/ahap/ahap_format.hpp"
#include "formats/ahap/controls.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/ordering.hpp"
#include "haptics/authoring.hpp"

namespace troupe {
namespace ahap {
namespace {

using touch::line_of;

/// A Vector clip is an object of lists too, but its keys have a "Name".
bool recognises(const Source& source) {
  const Json* pattern = source.json != nullptr ? source.json->find("Pattern") : nullptr;
  if (pattern == nullptr) return false;
  if (source.json->find("Version") != nullptr) return true;
  const Json::Array* entries = pattern->array();
  return entries != nullptr && (entries->empty() ? source.json->object()->front().name == "Pattern"
                                                 : entries->front().find("Name") == nullptr);
}

bool is_text(const Json* json, std::string_view text) {
  return json != nullptr && json->string() != nullptr && equal_ignoring_case(*json->string(), text);
}

class Reader {
 public:
  Reader(std::string_view name, Report& report)
      : report_(report), score_{.timelines = {{.name = std::string(name)}}} {}

  Result<Score> read(const Json& document) {
    JsonFields fields(document, "the pattern", fault_);
    for (const Json& entry : fields.list("Pattern")) {
      if (!read_entry(entry)) {
        others_.items.push_back(entry);
        others_.places.push_back(place_);
      }
      ++place_;
    }
    if (fault_) return failure(*fault_);
    touch::keep(timeline().extras, format, "members", fields.rest());
    assemble();
    haptics::divide_long_timeline(score_);
    return touch::keep_playable(std::move(score_), report_);
  }

 private:
  template <class Item>
  struct Placed {
    std::vector<Item> items;
    std::vector<std::size_t> places;

    void add(Item item, std::size_t place) {
      items.push_back(std::move(item));
      places.push_back(place);
    }
  };

  Timeline& timeline() { return score_.timelines[0]; }

  /// Says it once for each `what`.
  void tell_of_unplayed(const Json& where, Severity severity, const std::string& what,
                        std::string remedy = {}) {
    touch::keep(timeline().extras, format, touch::unplayed_member, true);
    if (told_.insert(what).second)
      report_.items.push_back(
          {severity, "", line_of(where), what + " is kept, but not played", std::move(remedy)});
  }

  /// False if it is kept as it stands.
  bool read_entry(const Json& entry) {
    JsonFields fields(entry, "an entry of \"Pattern\"", fault_);
    if (fault_ || entry.object()->empty()) return false;
    constexpr std::array<std::string_view, 3> kinds{"Event", "Parameter", "ParameterCurve"};
    const auto* kind = std::find_if(kinds.begin(), kinds.end(),
                                    [&](std::string_view each) { return fields.take(each) != nullptr; });
    if (kind == kinds.end()) {
      const std::string& name = entry.object()->front().name;
      tell_of_unplayed(entry, Severity::warning, "the unknown entry " + in_quotes(name),
                       "an entry must be an Event, a Parameter or a ParameterCurve");
      return false;
    }
    const bool is_read = kind == kinds.begin() ? read_event(*entry.find(*kind))
                                               : read_control(*entry.find(*kind), *kind == kinds[2]);
    if (const Json::Object rest = fields.rest(); is_read && !rest.empty())
      report_.warn(line_of(entry),
                   "an entry has one member, so its " + in_quotes(rest[0].name) + " is dropped");
    return is_read;
  }

  /// The values of those that are wanted. The others, and that any was missing, go into `extras`.
  template <std::size_t count>
  std::array<double, count> parameters_of(JsonFields& event, const std::array<Parameter, count>& wanted,
                                          Extras& extras) {
    std::array<std::optional<double>, count> found;
    Json::Array others;
    for (const Json& parameter : event.list("EventParameters")) {
      JsonFields fields(parameter, "an event parameter", fault_);
      const std::string id = fields.string("ParameterID", "");
      const auto* match = std::find_if(wanted.begin(), wanted.end(), [&](const Parameter& each) {
        return equal_ignoring_case(each.id, id);
      });
      if (match != wanted.end()) {
        found[match - wanted.begin()] = fields.number("ParameterValue", match->fallback);
      } else {
        const std::string guess = did_you_mean(id, std::array{intensity.id, sharpness.id, volume.id});
        tell_of_unplayed(parameter, guess.empty() ? Severity::note : Severity::warning,
                         "the parameter " + in_quotes(id), guess);
        others.push_back(parameter);
      }
    }
    std::array<double, count> values{};
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = found[i].value_or(wanted[i].fallback);
      if (!found[i]) touch::keep(extras, format, wanted[i].id, "missing");
    }
    if (!others.empty()) touch::keep(extras, format, "parameters", std::move(others));
    if (Json::Object rest = event.rest(); !rest.empty())
      touch::keep(extras, format, "members", std::move(rest));
    return values;
  }

  bool read_event(const Json& event) {
    JsonFields fields(event, "an event", fault_);
    const std::string type = fields.string("EventType");
    const Time time = touch::seconds_in(fields, "Time", 0, report_);
    Extras extras;
    if (equal_ignoring_case(type, transient_type)) {
      const auto values = parameters_of<2>(fields, {intensity, sharpness}, extras);
      taps_.add({time, touch::signed_square(values[0]), values[1], std::move(extras)}, place_);
    } else if (equal_ignoring_case(type, continuous_type)) {
      if (fields.take("EventDuration") == nullptr)
        report_.warn(line_of(event), "a continuous event has no \"EventDuration\", so it is not felt");
      const Time length = touch::seconds_in(fields, "EventDuration", 0, report_);
      const auto values = parameters_of<2>(fields, {intensity, sharpness}, extras);
      add_hum({time, {}, length, touch::signed_square(values[0]), {}, std::move(extras)}, values[1]);
    } else if (equal_ignoring_case(type, audio_type) && !fields.string("EventWaveformPath", "").empty()) {
      const std::string path = fields.string("EventWaveformPath");
      const double level = parameters_of<1>(fields, {volume}, extras)[0];
      touch::keep(extras, format, "path", path);
      audio_.add({.name = "audio", .content = Media{path, time, {}, level}, .extras = std::move(extras)},
                 place_);
    } else {
      const bool is_known = equal_ignoring_case(type, "AudioContinuous");
      tell_of_unplayed(event, is_known ? Severity::note : Severity::warning,
                       "an event of the type " + in_quotes(type));
      return false;
    }
    return true;
  }

  void add_hum(Launch launch, double hum_sharpness) {
    const auto [entry, is_new] = hum_names_.try_emplace(hum_sharpness);
    if (is_new) {
      entry->second = fmt::format("{} hum {}", timeline().name, hum_names_.size());
      score_.effects.push_back({entry->second, Haptic{haptics::MagSweep{.sharpness = hum_sharpness,
                                                                        .style = haptics::Style::smooth}}});
    }
    launch.effect = entry->second;
    // Lofelt and Meta shape plain events with curves alone. Our own pauses for transients are far shorter.
    const bool is_plain = launch.magnitude == 1 && hum_sharpness == 0;
    has_plain_hum_ = has_plain_hum_ || is_plain;
    has_other_hum_ = has_other_hum_ || (!is_plain && launch.duration > 5_ms);
    hums_.add(std::move(launch), place_);
  }

  bool read_control(const Json& control, bool is_curve) {
    JsonFields fields(control, is_curve ? "a curve" : "a parameter", fault_);
    const Json* id = fields.require("ParameterID");
    const bool is_gain = is_text(id, intensity_control);
    if (!is_gain && !is_text(id, sharpness_control)) {
      if (id != nullptr) tell_of_unplayed(control, Severity::note, "the control " + to_compact_text(*id));
      return false;
    }
    ControlCurve curve{place_, touch::seconds_in(fields, "Time", 0, report_)};
    if (!is_curve) curve.points = {{{}, fields.number("ParameterValue")}};
    for (const Json& point :
         is_curve ? fields.list("ParameterCurveControlPoints") : std::span<const Json>()) {
      JsonFields inner(point, "a control point", fault_);
      curve.points.push_back({touch::seconds_in(inner, "Time", 0, report_), inner.number("ParameterValue")});
      if (!inner.rest().empty() && told_.insert("point").second)
        report_.warn(line_of(point), "a control point's unknown members are dropped");
    }
    if (curve.points.empty()) return false;
    if (is_curve && curve.points.size() == 1) touch::keep(curve.extras, format, "lead_ms", 0);
    if (Json::Object rest = fields.rest(); !rest.empty())
      touch::keep(curve.extras, format, "members", std::move(rest));
    (is_gain ? gains_ : sharpenings_).push_back(std::move(curve));
    return true;
  }

  void add_controls(std::vector<ControlCurve>& curves, bool is_gain, bool is_metas,
                    std::vector<std::size_t>& places) {
    const bool is_absolute = has_absolute_times(curves, is_metas);
    if (is_absolute && told_.insert("absolute").second)
      report_.note({},
                   "its curves' points are timed from the start of the pattern, as Lofelt and Meta write "
                   "them, and are read so");
    for (ControlCurve& curve : curves) {
      if (is_absolute) curve.start = {};
      if (!is_absolute && curve.points[0].time > Time{})
        touch::keep(curve.extras, format, "lead_ms", curve.points[0].time.ms());
    }
    add_control_tracks(std::move(curves), is_gain, is_metas || !is_gain, timeline(), places);
  }

  /// In the order in which the writer makes the entries.
  void assemble() {
    std::vector<std::size_t> places;
    const auto follow = [&](const auto& placed) {
      places.insert(places.end(), placed.places.begin(), placed.places.end());
    };
    if (!taps_.items.empty())
      haptics::add_contour({.transients = std::move(taps_.items)}, "transients", score_);
    follow(taps_);
    if (!hums_.items.empty()) timeline().tracks.push_back({"continuous", Launches{std::move(hums_.items)}});
    follow(hums_);
    // They begin with the intensity curve. It is an amplitude mapped point by point, so mapping back gives
    // the clip that they had.
    const bool is_metas = has_plain_hum_ && !has_other_hum_ && !gains_.empty() && gains_[0].place == 0;
    if (is_metas) {
      touch::keep(timeline().extras, format, "straight_gain", true);
      report_.note({},
                   "it is laid out as Lofelt's and Meta's exports are, so its ramps are read as straight in "
                   "amplitude");
    }
    add_controls(gains_, true, is_metas, places);
    add_controls(sharpenings_, false, is_metas, places);
    timeline().tracks.insert(timeline().tracks.end(), audio_.items.begin(), audio_.items.end());
    follow(audio_);
    if (!others_.items.empty()) touch::keep(timeline().extras, format, "entries", std::move(others_.items));
    follow(others_);
    if (Json order = touch::order_of(places); !order.is_null())
      touch::keep(timeline().extras, format, "order", std::move(order));
  }

  Report& report_;
  Score score_;
  std::size_t place_ = 0;
  Placed<haptics::Contour::Tap> taps_;
  Placed<Launch> hums_;
  Placed<Track> audio_;
  Placed<Json> others_;
  std::vector<ControlCurve> gains_;
  std::vector<ControlCurve> sharpenings_;
  std::map<double, std::string> hum_names_;  // By sharpness.
  bool has_plain_hum_ = false;
  bool has_other_hum_ = false;
  std::set<std::string> told_;
  std::optional<Diagnostic> fault_;
};

}  // namespace

Result<Score> read(const Source& source, Report& report) {
  return Reader(source.name, report).read(*source.json);
}

}  // namespace ahap

const Format ahap_format{.name = "ahap",
                         .extension = ".ahap",
                         .one_clip_per_file = true,
                         .touch_only = true,
                         .recognises = ahap::recognises,
                         .read = ahap::read,
                         .write = ahap::write};

}  // namespace troupe
