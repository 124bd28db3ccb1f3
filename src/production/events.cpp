#include "production/events.hpp"

#include "base/text.hpp"

namespace troupe::production {
namespace {

/// An id stands in for a name that is not known.
std::string name_or_id(std::string_view name, std::uint32_t id) {
  return name.empty() ? std::to_string(id) : std::string(name);
}

}  // namespace

Json describe(const Event& event, Time time_offset, Assets* assets) {
  using Kind = Event::Kind;
  Json::Object json = {
      {"time_ms", (event.time + time_offset).ms()}, {"kind", name_of(event.kind)}, {"name", event.name}};
  const auto add = [&](Json::Object members) {
    for (JsonMember& member : members) set(json, member.name, std::move(member.value));
  };
  const Json duration = event.duration == Time::endless() ? Json() : Json(event.duration.ms());
  const Json value = widen(event.value);
  switch (event.kind) {
    case Kind::launch: add({{"magnitude", value}, {"duration_ms", duration}}); break;
    case Kind::expression: add({{"phase", event.setting}}); break;
    case Kind::media: add({{"volume", value}, {"offset_ms", event.offset.ms()}}); break;
    case Kind::sound: {
      SoundId sound{event.id, std::string(event.name)};
      if (assets != nullptr) sound = assets->sounds().named(sound);
      add({{"name", name_or_id(sound.name, sound.id)}, {"id", sound.id}, {"volume", value}});
      break;
    }
    case Kind::audio_state:
    case Kind::audio_switch:
      add({{"name", name_or_id(event.name, event.id)},
           {"id", event.id},
           {"state", name_or_id(event.setting, event.setting_id)},
           {"state_id", event.setting_id}});
      break;
    case Kind::audio_parameter:
      add({{"name", name_or_id(event.name, event.id)},
           {"id", event.id},
           {"value", value},
           {"duration_ms", duration}});
      break;
    default: break;
  }
  return json;
}

}  // namespace troupe::production
