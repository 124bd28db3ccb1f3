#include "formats/ahap/ahap.hpp"
#include "formats/touch/importing.hpp"

namespace troupe::ahap {
namespace {

std::string entry_of(std::string_view kind, Json::Object content, const Extras& extras) {
  if (const Json* members = touch::kept(extras, format, "members");
      members != nullptr && members->object() != nullptr) {
    for (const JsonMember& member : *members->object()) {
      if (find(content, member.name) == nullptr) content.push_back(member);
    }
  }
  Json::Object entry;
  entry.push_back({std::string(kind), std::move(content)});
  std::string text = to_compact_text(std::move(entry));
  text.shrink_to_fit();
  return text;
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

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
  entries.push_back(entry_of("Event", std::move(event), extras));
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
  const bool is_same =
      read != nullptr && read->string() != nullptr && file_name(*read->string()) == file_name(media.path);
  add_event({{"Time", media.time.seconds()},
             {"EventType", audio_type},
             {"EventWaveformPath", is_same ? *read->string() : media.path}},
            {{volume, media.volume}}, extras);
}

void Pattern::add_curve(std::string_view control, std::span<const haptics::Point> points,
                        const Extras& extras) {
  const Json* lead_ms = touch::kept(extras, format, "lead_ms");
  if (points.size() == 1 && lead_ms == nullptr) {
    entries.push_back(entry_of(
        "Parameter",
        {{"ParameterID", control}, {"Time", points[0].time.seconds()}, {"ParameterValue", points[0].value}},
        extras));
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
    entries.push_back(entry_of("ParameterCurve",
                               {{"ParameterID", control},
                                {"Time", start.seconds()},
                                {"ParameterCurveControlPoints", std::move(list)}},
                               extras));
  }
}

}  // namespace troupe::ahap
