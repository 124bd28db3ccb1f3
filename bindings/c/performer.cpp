#include "troupe/perform/performer.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "handles.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/screen.hpp"

using namespace troupe;
using c::attempt;
using c::null_argument;

static_assert(TROUPE_SCREEN_WIDTH == robot::screen_width && TROUPE_SCREEN_HEIGHT == robot::screen_height);
static_assert(sizeof(Rgba) == 4);

struct troupe_performer {
  // An event's own text has no closing zero, and lasts only until the next play.
  struct EventText {
    std::string kind;
    std::string name;
    std::string setting;
  };

  troupe_performer(const Body& body, std::uint64_t seed) : performer(body, {.seed = seed}) {}

  void advance(Time now) {
    performer.advance(now, frame);
    const std::span<const Event> events = frame.events();
    // It never shrinks, so its strings keep their room from tick to tick.
    if (event_texts.size() < events.size()) event_texts.resize(events.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
      event_texts[i].kind = name_of(events[i].kind);
      event_texts[i].name = events[i].name;
      event_texts[i].setting = events[i].setting;
    }
  }

  Performer performer;
  Frame frame;
  std::vector<EventText> event_texts;
  robot::ScreenContent screen_content;
  std::optional<robot::Screen> screen;  // Made by the first draw.
};

namespace {

// Any two times in this range can be added.
Time time_of(std::int64_t us) {
  return std::clamp(Time{us}, Time{}, Time::endless());
}

template <class Command>
bool command(troupe_performer* performer, const Command& run) {
  return performer != nullptr && attempt(nullptr, [&](Report& /*report*/) -> Result<bool> {
           if constexpr (std::is_void_v<decltype(run(performer->performer))>) {
             run(performer->performer);
             return true;
           } else {
             return run(performer->performer);
           }
         });
}

template <class Value>
Value event_field(const troupe_performer* performer, uint32_t index, Value Event::*field) {
  return index < troupe_event_count(performer) ? performer->frame.events()[index].*field : Value{};
}

const char* event_text(const troupe_performer* performer, uint32_t index,
                       std::string troupe_performer::EventText::*field) {
  return index < troupe_event_count(performer) ? (performer->event_texts[index].*field).c_str() : nullptr;
}

}  // namespace

troupe_performer* troupe_performer_for_clip(const troupe_clip* clip, uint64_t seed, troupe_messages* messages) {
  const auto make = [&](Report& /*report*/) -> Result<std::unique_ptr<troupe_performer>> {
    auto made = std::make_unique<troupe_performer>(
        clip != nullptr ? body_for(clip->clip) : robot::vector_body(), seed);
    made->advance({});
    return made;
  };
  return attempt(messages, make).release();
}

void troupe_performer_free(troupe_performer* performer) {
  delete performer;
}

troupe_bool troupe_performer_play(troupe_performer* performer, int layer, const troupe_clip* clip, int64_t loops,
                           int64_t fade_us, troupe_messages* messages) {
  return attempt(messages, [&](Report& report) -> Result<bool> {
    if (performer == nullptr) return null_argument("performer");
    if (clip == nullptr) return null_argument("clip");
    if (loops < 0) return failure({}, "the number of loops is negative", "use 0 to play for ever");
    const Binding binding(clip->clip, performer->performer.body());
    for (const std::string& channel : binding.missing_channels()) {
      report.warn({}, "the body has no channel " + in_quotes(channel) + ", so it is not played");
    }
    return performer->performer.play(binding, {.layer = layer, .loops = loops, .fade = time_of(fade_us)})
        .map([] { return true; });
  });
}

void troupe_performer_stop(troupe_performer* performer, int layer, int64_t fade_us) {
  command(performer, [&](Performer& it) { it.stop(layer, time_of(fade_us)); });
}

void troupe_performer_seek(troupe_performer* performer, int layer, int64_t position_us) {
  command(performer, [&](Performer& it) { it.seek(time_of(position_us), layer); });
}

void troupe_performer_set_rate(troupe_performer* performer, int layer, double rate) {
  command(performer, [&](Performer& it) { it.set_rate(rate, layer); });
}

void troupe_performer_set_weight(troupe_performer* performer, int layer, float weight, int64_t fade_us) {
  command(performer, [&](Performer& it) { it.set_weight(weight, layer, time_of(fade_us)); });
}

troupe_bool troupe_performer_release(troupe_performer* performer, const char* event) {
  return event != nullptr && command(performer, [&](Performer& it) { return it.release(event); });
}

troupe_bool troupe_performer_cancel(troupe_performer* performer, const char* event) {
  return event != nullptr && command(performer, [&](Performer& it) { return it.cancel(event); });
}

troupe_bool troupe_performer_advance(troupe_performer* performer, int64_t now_us, troupe_messages* messages) {
  return attempt(messages, [&](Report& /*report*/) -> Result<bool> {
    if (performer == nullptr) return null_argument("performer");
    performer->advance(time_of(now_us));
    return true;
  });
}

uint32_t troupe_channel_count(const troupe_performer* performer) {
  return performer == nullptr ? 0 : performer->performer.body().channels().size();
}

const char* troupe_channel_name(const troupe_performer* performer, uint32_t index) {
  if (index >= troupe_channel_count(performer)) return nullptr;
  return performer->performer.body().channels()[index].name.c_str();
}

const float* troupe_channel_values(const troupe_performer* performer) {
  return performer == nullptr ? nullptr : performer->frame.channels().data();
}

uint32_t troupe_event_count(const troupe_performer* performer) {
  // There are fewer texts than events only if memory ran out in the last advance.
  return performer == nullptr ? 0 : std::min(performer->frame.events().size(), performer->event_texts.size());
}

const char* troupe_event_kind(const troupe_performer* performer, uint32_t index) {
  return event_text(performer, index, &troupe_performer::EventText::kind);
}

const char* troupe_event_name(const troupe_performer* performer, uint32_t index) {
  return event_text(performer, index, &troupe_performer::EventText::name);
}

int64_t troupe_event_time_us(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::time).us;
}

int troupe_event_layer(const troupe_performer* performer, uint32_t index) {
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
  return event_text(performer, index, &troupe_performer::EventText::setting);
}

uint32_t troupe_event_setting_id(const troupe_performer* performer, uint32_t index) {
  return event_field(performer, index, &Event::setting_id);
}

const uint8_t* troupe_screen_draw(troupe_performer* performer, troupe_messages* messages) {
  return attempt(messages, [&](Report& /*report*/) -> Result<const uint8_t*> {
    if (performer == nullptr) return null_argument("performer");
    if (!performer->screen) performer->screen.emplace();
    performer->performer.screen(performer->frame, performer->screen_content);
    return reinterpret_cast<const uint8_t*>(performer->screen->draw(performer->screen_content).pixels.data());
  });
}
