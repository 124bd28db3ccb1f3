#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "formats/haptic/haptic_format.hpp"
#include "formats/touch/importing.hpp"
#include "haptics/authoring.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace haptic_file {
namespace {

using haptics::Contour;

bool recognises(const Source& source) {
  const Json* version = source.json != nullptr ? source.json->find("version") : nullptr;
  const Json* signals = source.json != nullptr ? source.json->find("signals") : nullptr;
  return (version != nullptr && version->find("major") != nullptr) ||
         (signals != nullptr && signals->find("continuous") != nullptr);
}

/// All of `json` but what is in the lists at the end of `path`.
Json without_points(const Json& json, std::span<const std::string_view> path) {
  Json::Object rest;
  for (const JsonMember& member : *json.object()) {
    const std::string name = lower_case(member.name);
    if (!path.empty() && name == path[0] && member.value.object() != nullptr) {
      rest.push_back({name, without_points(member.value, path.subspan(1))});
    } else if (path.empty() && (name == "amplitude" || name == "frequency")) {
      rest.push_back({name, Json::Array()});
    } else {
      rest.push_back(member);
    }
  }
  return rest;
}

class Reader {
 public:
  explicit Reader(Report& report) : report_(report) {}

  Result<Contour> read(const Json& envelopes) {
    JsonFields fields(envelopes, "\"envelopes\"", fault_);
    fields.require("amplitude");
    for (const Json& point : fields.list("amplitude")) read_amplitude(point);
    for (const Json& point : fields.list("frequency")) read_frequency(point);
    if (fault_) return failure(*fault_);
    const std::string place = touch::line_of(*envelopes.find("amplitude"));
    if (contour_.amplitude.empty())
      return failure(place, "the amplitude envelope is empty", "a clip must have amplitude points");
    sort_by_time(contour_.amplitude);
    sort_by_time(contour_.sharpness);
    sort_by_time(contour_.transients);
    const Contour::Point last = contour_.amplitude.back();
    const bool is_alone = contour_.amplitude.size() < 2;
    if (is_alone || last.time == Time{}) {
      contour_.amplitude.push_back({last.time + 1_ms, last.value});
      report_.warn(place,
                   fmt::format("{}, so it is held for 1 ms", is_alone ? "there is only one amplitude point"
                                                                      : "the clip's duration is zero"),
                   is_alone ? "Meta's player needs two or more" : "Meta's player needs a duration above 0");
    }
    for (const auto& repair : repairs_) {
      Diagnostic& first = report_.items[repair.second.first];
      if (repair.second.count > 1)
        first.cause += fmt::format(" (and {} more like it)", repair.second.count - 1);
    }
    return std::move(contour_);
  }

 private:
  /// Each rule is named once.
  void repair(const Json& where, std::string cause, const std::string& rule) {
    const auto [entry, is_new] = repairs_.emplace(rule, Repairs{report_.items.size()});
    if (is_new) report_.warn(touch::line_of(where), std::move(cause), rule);
    ++entry->second.count;
  }

  double unit(const Json& point, JsonFields& fields, std::string_view name, std::string_view what) {
    const double value = fields.number(name);
    const double held = std::clamp(value, 0.0, 1.0);
    if (held != value)
      repair(point, fmt::format("the {} of {} is clamped to {}", what, value, held),
             fmt::format("an {} must be in the range 0 to 1", what));
    return held;
  }

  Time time_in(const Json& point, JsonFields& fields, const std::vector<Contour::Point>& before) {
    const Time time = touch::seconds_in(fields, "time", {}, report_);
    if (!before.empty() && time < before.back().time) {
      repair(point, fmt::format("the point at {} is out of order, so the points are sorted", to_string(time)),
             "times must never decrease");
    }
    return time;
  }

  void finish(const Json& point, const JsonFields& fields) {
    if (const Json::Object rest = fields.rest(); !rest.empty())
      repair(point, "a point's unknown member " + in_quotes(rest[0].name) + " is dropped",
             "only its time and values are kept");
  }

  void read_amplitude(const Json& point) {
    JsonFields fields(point, "an amplitude point", fault_);
    const Time time = time_in(point, fields, contour_.amplitude);
    const double amplitude = unit(point, fields, "amplitude", "amplitude");
    const bool shares_time = !contour_.amplitude.empty() && contour_.amplitude.back().time == time;
    rank_ = shares_time ? rank_ + 1 : 0;
    contour_.amplitude.push_back({time, amplitude});
    if (const Json* emphasis = fields.take("emphasis")) {
      JsonFields inner(*emphasis, "an emphasis", fault_);
      Contour::Tap tap{time, unit(*emphasis, inner, "amplitude", "emphasis amplitude"),
                       unit(*emphasis, inner, "frequency", "emphasis frequency")};
      if (tap.amplitude < amplitude) {
        repair(*emphasis,
               fmt::format("the emphasis amplitude of {} is raised to {}", tap.amplitude, amplitude),
               "it must not be below its point's amplitude");
        tap.amplitude = amplitude;
      }
      if (rank_ > 0) touch::keep(tap.extras, format, "rank", rank_);
      contour_.transients.push_back(std::move(tap));
      finish(*emphasis, inner);
    }
    finish(point, fields);
  }

  void read_frequency(const Json& point) {
    JsonFields fields(point, "a frequency point", fault_);
    const Time time = time_in(point, fields, contour_.sharpness);
    contour_.sharpness.push_back(
        {time, touch::signed_root(unit(point, fields, "frequency", "envelope's frequency"))});
    finish(point, fields);
  }

  struct Repairs {
    std::size_t first;  // In the report.
    std::size_t count = 0;
  };

  Report& report_;
  Contour contour_;
  int rank_ = 0;  // Of the last point, among those that share its time.
  std::map<std::string, Repairs> repairs_;
  std::optional<Diagnostic> fault_;
};

}  // namespace

Result<Score> read(const Source& source, Report& report) {
  std::optional<Diagnostic> fault;
  const Json* version = source.json->find("version");
  const double major = version != nullptr ? JsonFields(*version, "\"version\"", fault).number("major") : 1;
  if (!fault && major != 1)
    return failure(touch::line_of(*version),
                   fmt::format("this is version {} of .haptic, and only version 1 is known", major));
  if (version == nullptr) report.warn({}, "it has no \"version\", so 1 is assumed");

  const Json* inner = source.json;
  for (const std::string_view name : envelopes_path) {
    if (!fault) inner = JsonFields(*inner, "the clip", fault).require(name);
  }
  if (fault) return failure(*fault);
  return Reader(report).read(*inner).and_then([&](Contour&& contour) {
    Score score{.timelines = {{.name = std::string(source.name)}}};
    score.timelines[0].extras = {{std::string(format), without_points(*source.json, envelopes_path)}};
    haptics::add_contour(std::move(contour), "envelope", score);
    return touch::keep_playable(std::move(score), report);
  });
}

}  // namespace haptic_file

const Format haptic_format{.name = "haptic",
                           .extension = ".haptic",
                           .one_clip_per_file = true,
                           .touch_only = true,
                           .recognises = haptic_file::recognises,
                           .read = haptic_file::read,
                           .write = haptic_file::write};

}  // namespace troupe
