// What a host reads after each advance.

#include "base/text.hpp"
#include "performer.hpp"

using namespace troupe;
using c::attempt_on;
using c::count_of;

static_assert(TROUPE_SCREEN_WIDTH == robot::screen_width && TROUPE_SCREEN_HEIGHT == robot::screen_height);
static_assert(sizeof(Rgba) == 4);

namespace {

using KeptEvent = troupe_performer::KeptEvent;

template <class Value>
Value event_field(const troupe_performer* performer, uint32_t index, Value Event::*field) {
  return index < troupe_event_count(performer) ? performer->events[index].event.*field : Value{};
}

const char* event_text(const troupe_performer* performer, uint32_t index, std::string KeptEvent::*field) {
  return index < troupe_event_count(performer) ? (performer->events[index].*field).c_str() : nullptr;
}

template <class Item>
std::span<const Item> posed(const troupe_performer* performer,
                            const std::vector<Item>& (c::Posing::*list)() const) {
  if (performer == nullptr || !performer->posing) return {};
  const std::vector<Item>& items = (*performer->posing.*list)();
  return {items.data(), items.size()};
}

}  // namespace

uint32_t troupe_channel_count(const troupe_performer* performer) {
  return performer == nullptr ? 0 : count_of(performer->frame.channels());
}

const char* troupe_channel_name(const troupe_performer* performer, uint32_t index) {
  if (index >= troupe_channel_count(performer)) return nullptr;
  return c::name_at(performer->performer.body().channels(), index);
}

int32_t troupe_channel_find(const troupe_performer* performer, const char* name) {
  if (performer == nullptr || name == nullptr) return -1;
  const std::optional<std::size_t> index = performer->performer.body().find(name);
  return index && *index < troupe_channel_count(performer) ? static_cast<int32_t>(*index) : -1;
}

const float* troupe_channel_values(const troupe_performer* performer) {
  return performer == nullptr ? nullptr : performer->frame.channels().data();
}

uint32_t troupe_event_count(const troupe_performer* performer) {
  return performer == nullptr ? 0 : performer->event_count;
}

const char* troupe_event_kind(const troupe_performer* performer, uint32_t index) {
  return event_text(performer, index, &KeptEvent::kind);
}

const char* troupe_event_name(const troupe_performer* performer, uint32_t index) {
  return event_text(performer, index, &KeptEvent::name);
}

int64_t troupe_event_time_us(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::time).us;
}

int32_t troupe_event_layer(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::layer);
}

float troupe_event_value(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::value);
}

int64_t troupe_event_duration_us(const troupe_performer* performer, uint32_t index) {
  return c::length_us(event_field(performer, index, &Event::duration));
}

int64_t troupe_event_offset_us(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::offset).us;
}

uint32_t troupe_event_id(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::id);
}

const char* troupe_event_setting(const troupe_performer* performer, uint32_t index) {
  return event_text(performer, index, &KeptEvent::setting);
}

uint32_t troupe_event_setting_id(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::setting_id);
}

troupe_bool troupe_pose_update(troupe_performer* performer, troupe_messages* messages) {
  return attempt_on(performer, messages, [](troupe_performer& it, Report& /*report*/) -> Result<void> {
    if (!it.posing) return failure({}, "the performer has no avatar to pose", "read its channels instead");
    it.posing->update(*it.character, it.frame.channels());
    return {};
  });
}

uint32_t troupe_pose_node_count(const troupe_performer* performer) {
  return count_of(posed(performer, &c::Posing::nodes));
}

const troupe_node_pose* troupe_pose_nodes(const troupe_performer* performer) {
  return posed(performer, &c::Posing::nodes).data();
}

uint32_t troupe_pose_morph_count(const troupe_performer* performer) {
  return count_of(posed(performer, &c::Posing::morphs));
}

const troupe_morph_pose* troupe_pose_morphs(const troupe_performer* performer) {
  return posed(performer, &c::Posing::morphs).data();
}

uint32_t troupe_pose_material_count(const troupe_performer* performer) {
  return count_of(posed(performer, &c::Posing::materials));
}

const troupe_material_pose* troupe_pose_materials(const troupe_performer* performer) {
  return posed(performer, &c::Posing::materials).data();
}

uint32_t troupe_pose_expression_count(const troupe_performer* performer) {
  return count_of(posed(performer, &c::Posing::expressions));
}

const float* troupe_pose_expressions(const troupe_performer* performer) {
  return posed(performer, &c::Posing::expressions).data();
}

troupe_bool troupe_haptic_use(troupe_performer* performer, const char* device, float gain,
                              troupe_messages* messages) {
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    if (device == nullptr) return c::null_argument("device");
    const haptics::Device* found = haptics::stock_device(device);
    if (found == nullptr) {
      std::string names;
      for (const haptics::Device& each : haptics::stock_devices())
        names += (names.empty() ? "" : ", ") + each.name;
      return failure({}, "there is no device called " + in_quotes(device), "choose from " + names);
    }
    it.touch = troupe_performer::Touch{found, haptics::Wiring(it.performer.body(), *found)};
    it.performer.set_haptic_gain(gain);
    return {};
  });
}

uint32_t troupe_haptic_motor_count(const troupe_performer* performer) {
  return performer == nullptr || !performer->touch ? 0 : count_of(performer->touch->device->actuators);
}

float troupe_haptic_level(const troupe_performer* performer, uint32_t motor) {
  if (motor >= troupe_haptic_motor_count(performer)) return 0;
  return performer->touch->wiring.level(performer->frame.channels(), motor);
}

const uint8_t* troupe_screen_draw(troupe_performer* performer, troupe_messages* messages) {
  const Rgba* pixels = nullptr;
  attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    if (!it.screen) it.screen.emplace();
    it.performer.screen(it.frame, it.screen_content);
    pixels = it.screen->draw(it.screen_content).pixels.data();
    return {};
  });
  return reinterpret_cast<const uint8_t*>(pixels);
}
