#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/ahap/ahap.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/ordering.hpp"

namespace troupe::ahap {

void Pattern::add_entry(const Json& entry) {
  text_.append("    ").append(to_compact_text(entry)).append(",\n");
}

void Pattern::add_entry(std::string_view kind, Json::Object content, const Extras& extras) {
  if (const Json* members = touch::kept(extras, format, "members");
      members != nullptr && members->object() != nullptr) {
    for (const JsonMember& member : *members->object()) {
      if (find(content, member.name) == nullptr) content.push_back(member);
    }
  }
  Json::Object entry;
  entry.push_back({std::string(kind), std::move(content)});
  add_entry(std::move(entry));
}

std::string Pattern::finish(const Json::Object& members, const Json* order) && {
  if (order != nullptr) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = text_; !rest.empty(); rest.remove_prefix(lines.back().size()))
      lines.push_back(rest.substr(0, rest.find('\n') + 1));
    touch::restore_order(lines, order);
    text_ = fmt::format("{}", fmt::join(lines, ""));
  }
  if (!text_.empty()) text_.erase(text_.size() - 2, 1);
  std::string head = "{\n";
  for (const JsonMember& member : members) {
    if (!equal_ignoring_case(member.name, "Pattern"))
      head += fmt::format("  {}: {},\n", to_compact_text(member.name), to_compact_text(member.value));
  }
  text_.insert(0, head + "  \"Pattern\": [\n").append("  ]\n}\n");
  return std::move(text_);
}

void Pattern::add_event(Json::Object event, std::initializer_list<std::pair<Parameter, double>> values,
                        const Extras& extras) {
  Json::Array parameters;
  for (const auto& [parameter, value] : values) {
    if (value != parameter.fallback || touch::kept(extras, format, parameter.id) == nullptr)
      parameters.emplace_back(Json::Object{{"ParameterID", parameter.id}, {"ParameterValue", value}});
  }
  if (const Json* others = touch::kept(extras, format, "parameters");
      others != nullptr && others->array() != nullptr)
    parameters.insert(parameters.end(), others->array()->begin(), others->array()->end());
  if (!parameters.empty()) event.push_back({"EventParameters", std::move(parameters)});
  add_entry("Event", std::move(event), extras);
}

void Pattern::add_transient(Time time, double tap_intensity, double tap_sharpness, const Extras& extras) {
  add_event({{"Time", time.seconds()}, {"EventType", transient_type}},
            {{intensity, tap_intensity}, {sharpness, tap_sharpness}}, extras);
}

void Pattern::add_continuous(Time time, Time length, double hum_intensity, double hum_sharpness,
                             const Extras& extras) {
  constexpr Time longest = 30'000_ms;
  for (Time done; done == Time{} || done < length; done += longest) {
    add_event({{"Time", (time + done).seconds()},
               {"EventType", continuous_type},
               {"EventDuration", std::min(longest, length - done).seconds()}},
              {{intensity, hum_intensity}, {sharpness, hum_sharpness}}, extras);
  }
}

void Pattern::add_audio(const Media& media, const Extras& extras) {
  // A path in a pattern is within the app's bundle, so it stays as it was read wherever the score has gone.
  const Json* read = touch::kept(extras, format, "path");
  const bool is_same = read != nullptr && read->string() != nullptr &&
                       paths::filename(*read->string()) == paths::filename(media.path);
  add_event({{"Time", media.time.seconds()},
             {"EventType", audio_type},
             {"EventWaveformPath", is_same ? *read->string() : media.path}},
            {{volume, media.volume}}, extras);
}

void Pattern::add_curve(std::string_view control, std::span<const haptics::Point> points,
                        const Extras& extras) {
  const Json* lead_ms = touch::kept(extras, format, "lead_ms");
  if (points.size() == 1 && lead_ms == nullptr) {
    add_entry(
        "Parameter",
        {{"ParameterID", control}, {"Time", points[0].time.seconds()}, {"ParameterValue", points[0].value}},
        extras);
    return;
  }
  Time lead = lead_ms != nullptr && lead_ms->number() != nullptr
                  ? Time::from_ms(*lead_ms->number()).value_or(Time{})
                  : Time{};
  for (std::size_t first = 0; first == 0 || first + 1 < points.size(); first += most_points - 1, lead = {}) {
    const Time start = points[first].time - std::clamp(lead, Time{}, points[first].time);
    Json::Array list;
    for (const haptics::Point& point : points.subspan(first, std::min(most_points, points.size() - first)))
      list.emplace_back(
          Json::Object{{"Time", (point.time - start).seconds()}, {"ParameterValue", point.value}});
    add_entry("ParameterCurve",
              {{"ParameterID", control},
               {"Time", start.seconds()},
               {"ParameterCurveControlPoints", std::move(list)}},
              extras);
  }
}

}  // namespace troupe::ahap
