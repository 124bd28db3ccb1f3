#include "edit/library_edits.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "edit/timeline_edits.hpp"
#include "score/names.hpp"

namespace troupe::edit {
namespace {

std::optional<decltype(Effect::shape)> first_shape(std::string_view kind, const std::string& subject) {
  using namespace haptics;
  const Envelope ramps{.attack = 200_ms, .fade = 200_ms};
  if (kind == "periodic") return Haptic{Periodic{.envelope = ramps}};
  if (kind == "magsweep") return Haptic{MagSweep{.envelope = ramps}};
  if (kind == "interpolated") return Haptic{Interpolated{{{0, 0.3, 200_ms}, {1, 1, 40_ms}}}};
  if (kind == "waveform") return Haptic{Waveform()};
  if (kind == "transient") return Haptic{Transient()};
  if (kind == "contour")
    return Haptic{Contour{{{0_ms, 0}, {100_ms, 1}, {600_ms, 0}}, {{0_ms, usual_sharpness}}}};
  if (kind == "wave") return Wave{{subject}};
  if (kind == "curve") return Curve{{subject}, {{0_ms, {0}}, {250_ms, {1}}, {500_ms, {0}}}};
  if (kind == "emote") return Emote{subject};
  if (kind == "look") return Look{.yaw_deg = 20};
  return std::nullopt;
}

template <class Item>
Item first_item() {
  Item item;
  if constexpr (std::is_same_v<Item, Move> || std::is_same_v<Item, Drive> || std::is_same_v<Item, Turn>)
    item.duration = 330_ms;
  if constexpr (std::is_same_v<Item, Drive> || std::is_same_v<Item, Turn>) item.speed = 60;
  if constexpr (std::is_same_v<Item, Signal>) item.name = "event";
  if constexpr (std::is_same_v<Item, SpriteKey>)
    item = {.box = "SpriteBox_1", .asset = std::string(SpriteKey::clear_asset)};
  if constexpr (std::is_same_v<Item, Flipbook>) item.sequence = "sequence";
  return item;
}

template <class Item>
Item item_like_last(const std::vector<Item>& items, Time time) {
  const Item* last = nullptr;
  for (const Item& item : items) {
    if (item.time <= time && (last == nullptr || item.time >= last->time)) last = &item;
  }
  Item item = last != nullptr ? *last : items.empty() ? first_item<Item>() : items.front();
  item.time = time;
  item.extras = {};
  return item;
}

}  // namespace

Result<void> add_effect(Draft& draft, std::string_view kind, const std::string& subject) {
  auto shape = first_shape(kind, subject);
  if (!shape) return failure({}, "there is no kind of effect named " + in_quotes(kind));
  const bool is_emote = std::holds_alternative<Emote>(*shape);
  std::string name = FreshNames(draft.score()).claim(is_emote ? subject : std::string(kind));
  const double magnitude = std::holds_alternative<Haptic>(*shape) ? 0.75 : 1;
  draft.effects().push_back({std::move(name), std::move(*shape), magnitude});
  return {};
}

void add_timeline(Draft& draft, const std::string& name) {
  Timeline timeline{FreshNames(draft.score()).claim(name)};
  draft.whole().timelines.push_back(std::move(timeline));
  draft.select({draft.score().timelines.size() - 1});
}

void duplicate(Draft& draft, const std::string& name) {
  const std::string fresh = FreshNames(draft.score()).claim(name);
  if (const Timeline* timeline = find_timeline(draft.score(), name)) {
    Timeline copy = *timeline;
    copy.name = fresh;
    draft.whole().timelines.push_back(std::move(copy));
    draft.select({draft.score().timelines.size() - 1});
    return;
  }
  std::vector<Effect>& effects = draft.effects();
  const auto effect =
      std::find_if(effects.begin(), effects.end(), [&](const Effect& each) { return each.name == name; });
  if (effect == effects.end()) return;
  Effect copy = *effect;
  rename(copy, fresh);
  effects.push_back(std::move(copy));
}

Result<ItemRef> add_item(Draft& draft, std::size_t timeline, std::size_t track, Time time) {
  Track& own = draft.track(timeline, track);
  if (std::holds_alternative<Media>(own.content)) return failure({}, "a media track holds only its file");
  std::visit(Overloaded{[](Media&) {}, [&](Curve& curve) { curve.items.push_back(key_on(curve, time, 0)); },
                        [&](Launches& launches) {
                          launches.items.push_back({time, launches.items.empty()
                                                              ? own.name
                                                              : item_like_last(launches.items, time).effect});
                        },
                        [&](auto& content) { content.items.push_back(item_like_last(content.items, time)); }},
             own.content);
  return ItemRef{track, item_count(own) - 1};
}

std::vector<std::string> launched_by(const Track& track) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const Launch& launch : launches_of(track)) {
    if (seen.insert(launch.effect).second) names.push_back(launch.effect);
  }
  if (names.empty() && std::holds_alternative<Launches>(track.content)) names.push_back(track.name);
  return names;
}

}  // namespace troupe::edit
