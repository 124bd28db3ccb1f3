#include "formats/vector/lane.hpp"

#include <algorithm>
#include <cmath>

#include "score/visit.hpp"

namespace troupe::vector {
namespace {

std::vector<std::string> channel_names(std::size_t first, std::size_t count) {
  std::vector<std::string> names;
  for (const Channel& channel : robot::vector_body().channels().subspan(first, count))
    names.push_back(channel.name);
  return names;
}

Track::Content empty_content(Kind kind) {
  switch (kind) {
    case Kind::lift: return Moves{.motor = Motor::lift};
    case Kind::face: return Curve{.channels = channel_names(robot::channel::face, face_channel_count)};
    case Kind::head: return Moves{.motor = Motor::head};
    case Kind::audio: return Sounds{};
    case Kind::lights: return Curve{.channels = channel_names(robot::channel::lights, light_channel_count)};
    case Kind::flipbook: return Flipbooks{};
    case Kind::event: return Signals{};
    case Kind::body: return Drives{};
    case Kind::record: return HeadingRecords{};
    case Kind::turn: return Turns{};
    case Kind::sprite: break;
  }
  return Sprites{};
}

bool can_be_written(const Key& key, Kind kind) {
  if (kind == Kind::face) return key.easing.shape == Easing::Shape::linear && key.hold == Time{};
  return key.easing.shape == Easing::Shape::linear &&
         std::none_of(key.values.begin(), key.values.end(), [](double value) { return std::isnan(value); });
}

bool is_of_kind(const Track::Content& content, Kind kind) {
  const Track::Content model = empty_content(kind);
  if (content.index() != model.index()) return false;
  if (const auto* moves = std::get_if<Moves>(&content)) return moves->motor == std::get<Moves>(model).motor;
  const auto* curve = std::get_if<Curve>(&content);
  return curve == nullptr || (curve->channels == std::get<Curve>(model).channels &&
                              std::all_of(curve->items.begin(), curve->items.end(),
                                          [kind](const Key& key) { return can_be_written(key, kind); }));
}

// `AnyItem` is const or not.
template <class AnyItem>
auto* duration_in(AnyItem& item) {
  auto* key = std::get_if<Key>(&item);
  auto* duration = key != nullptr ? &key->hold : nullptr;
  std::visit(
      [&](auto& each) {
        if constexpr (requires { each.duration; }) duration = &each.duration;
      },
      item);
  return duration;
}

}  // namespace

Time time_of(const Item& item) {
  return std::visit([](const auto& each) { return each.time; }, item);
}

void set_time(Item& item, Time time) {
  std::visit([time](auto& each) { each.time = time; }, item);
}

const Extras& extras_of(const Item& item) {
  return std::visit([](const auto& each) -> const Extras& { return each.extras; }, item);
}

Extras& extras_of(Item& item) {
  return std::visit([](auto& each) -> Extras& { return each.extras; }, item);
}

const Time* duration_of(const Item& item) {
  return duration_in(item);
}

Time* duration_of(Item& item) {
  return duration_in(item);
}

Lane& lane_for(Kind kind, std::vector<Lane>& lanes) {
  const auto found =
      std::find_if(lanes.begin(), lanes.end(), [kind](const Lane& lane) { return lane.kind == kind; });
  return found != lanes.end() ? *found : lanes.emplace_back(Lane{kind});
}

void sort_lane(Lane& lane) {
  const auto earlier = [](const Item& a, const Item& b) { return time_of(a) < time_of(b); };
  std::stable_sort(lane.items.begin(), lane.items.end(), earlier);
}

Track track_from(Lane lane) {
  Track track{.name = std::string(track_name(lane.kind)), .content = empty_content(lane.kind)};
  std::visit(Overloaded{[](Media&) {}, [](Launches&) {},
                        [&](auto& content) {
                          using Typed = typename decltype(content.items)::value_type;
                          for (Item& item : lane.items)
                            content.items.push_back(std::get<Typed>(std::move(item)));
                        }},
             track.content);
  return track;
}

std::optional<Lane> lane_from(const Track& track) {
  for (const Kind kind : all_kinds) {
    if (!is_of_kind(track.content, kind)) continue;
    Lane lane{kind};
    for_each_item(track, Overloaded{[](const Media&) {}, [](const Launch&) {},
                                    [&](const auto& item) { lane.items.emplace_back(item); }});
    return lane;
  }
  return std::nullopt;
}

}  // namespace troupe::vector
