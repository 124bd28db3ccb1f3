#include <fmt/format.h>

#include <cstdio>
#include <iterator>

#include "base/text.hpp"
#include "console.hpp"
#include "feeling.hpp"
#include "playable.hpp"
#include "take.hpp"

namespace troupe::cli {
namespace {

/// An id stands in for a name that is not known.
std::string name_or_id(std::string_view name, std::uint32_t id) {
  return name.empty() ? std::to_string(id) : std::string(name);
}

Json describe(const Event& event, Time time_offset, Assets& assets) {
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
      const SoundId sound = assets.sounds().named({event.id, std::string(event.name)});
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

}  // namespace

Exit sample(const PlayArguments& arguments) {
  auto assets = Assets::open(arguments.input, arguments.assets);
  if (!assets) return refuse(assets.error());
  const Playable playable = read_playable(arguments, *assets);
  if (playable.documents.empty()) return playable.status;
  Casting casting(arguments.character, false);
  const auto take = Take::of(playable.documents, arguments, *assets, casting);
  if (!take) return refuse(take.error(), arguments.input);

  std::vector<std::string> quoted_names;
  for (const Channel& channel : take->body().channels())
    quoted_names.push_back(to_compact_text(channel.name));
  std::optional<haptics::Wiring> wiring;
  std::vector<std::string> quoted_motors;
  if (!arguments.touch.device.empty()) {
    Report report;
    const Result<haptics::Device> device = load_device(arguments.touch.device, *take, report);
    if (!device) return refuse(device.error());
    tell(report, arguments.input);
    wiring.emplace(take->body(), *device);
    for (const haptics::Actuator& motor : device->actuators)
      quoted_motors.push_back(to_compact_text("motor." + motor.name));
  }
  Progress progress("Sampling", take->frame_count());
  std::string line;
  take->run(Take::Visits::every_event, [&](const Performer& performer, const Frame& frame,
                                           std::span<const Event> events) {
    line =
        fmt::format(R"({{"time_ms":{},"channels":{{)", (take->time_of(performer) + take->time_offset()).ms());
    const auto add = [&](const std::string& name, float value) {
      // The sum turns −0 into 0.
      fmt::format_to(std::back_inserter(line), "{}{}:{}", line.back() == '{' ? "" : ",", name, value + 0.0F);
    };
    for (std::size_t i = 0; i < quoted_names.size(); ++i) add(quoted_names[i], frame.channels()[i]);
    for (std::size_t i = 0; i < quoted_motors.size(); ++i)
      add(quoted_motors[i], wiring->level(frame.channels(), i));
    Json::Array described;
    for (const Event& event : events) described.push_back(describe(event, take->time_offset(), *assets));
    print(line.append(R"(},"events":)").append(to_compact_text(std::move(described))).append("}\n"));
    progress.step();
    return std::ferror(stdout) == 0;
  });
  return playable.status;
}

}  // namespace troupe::cli
