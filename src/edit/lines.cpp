#include "edit/lines.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "base/maths.hpp"
#include "base/rounding.hpp"
#include "edit/item_edits.hpp"
#include "edit/timeline_edits.hpp"
#include "score/haptic_rules.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::edit {
namespace {

using haptics::Contour;

enum ContourPart : std::size_t { amplitude, sharpness, transients };
constexpr std::array contour_parts{"amplitude", "sharpness", "transients"};
constexpr int value_decimals = 5;

template <class Effects>
auto* effect_in(Effects& effects, const Subject& subject) {
  const auto found = std::find_if(effects.begin(), effects.end(),
                                  [&](const Effect& effect) { return effect.name == subject.effect; });
  return found != effects.end() ? &*found : nullptr;
}

/// Calls `visit` with a `Curve`, or with a list of a contour's points or taps, if the effect has that source.
template <class SomeEffect, class Visit>
void visit_source(SomeEffect* effect, std::size_t source, const Visit& visit) {
  if (effect == nullptr) return;
  if (auto* curve = std::get_if<Curve>(&effect->shape); curve != nullptr && source == 0) visit(*curve);
  auto* haptic = std::get_if<Haptic>(&effect->shape);
  auto* contour = haptic != nullptr ? std::get_if<Contour>(&haptic->kind) : nullptr;
  if (contour == nullptr) return;
  if (source == amplitude) visit(contour->amplitude);
  if (source == sharpness) visit(contour->sharpness);
  if (source == transients) visit(contour->transients);
}

template <class Source>
auto& items_in(Source& source) {
  if constexpr (requires { source.items; }) {
    return source.items;
  } else {
    return source;
  }
}

template <class Item>
auto& value_in(Item& item, std::size_t column) {
  if constexpr (requires { item.values; }) {
    return item.values[column];
  } else if constexpr (requires { item.amplitude; }) {
    return item.amplitude;
  } else {
    return item.value;
  }
}

template <class Item>
void set_value(Item& item, std::size_t column, double value) {
  value = rounded(value, value_decimals);
  value_in(item, column) = std::is_same_v<Item, Key> ? value : std::clamp(value, 0.0, 1.0);
}

template <class Source>
std::vector<Point> points_in(const Source& source, std::size_t column) {
  constexpr bool is_curve = std::is_same_v<Source, Curve>;
  std::vector<Point> points;
  if constexpr (is_curve) {
    if (column >= source.channels.size()) return points;
  }
  points.reserve(items_in(source).size());
  for (const auto& item : items_in(source)) {
    Point& point = points.emplace_back(Point{points.size(), item.time, value_in(item, column)});
    if constexpr (is_curve) {
      point.hold = item.hold;
      point.easing = &item.easing;
    }
  }
  sort_by_time(points);
  for (std::size_t i = 1; i < points.size(); ++i) {
    points[i].is_own = !std::isnan(points[i].value);
    if (!points[i].is_own) points[i].value = points[i - 1].value;
  }
  std::erase_if(points, [](const Point& point) { return std::isnan(point.value); });
  return points;
}

template <class Source>
std::size_t add_to(Source& source, std::size_t column, Time time, double value) {
  auto& items = items_in(source);
  auto item = std::find_if(items.rbegin(), items.rend(), [&](const auto& each) { return each.time == time; });
  if (item == items.rend()) {
    if constexpr (std::is_same_v<Source, Curve>) {
      items.push_back(key_on(source, time, std::numeric_limits<double>::quiet_NaN()));
    } else {
      items.push_back({time});
    }
    item = items.rbegin();
  }
  set_value(*item, column, value);
  return static_cast<std::size_t>(items.rend() - item - 1);
}

/// Each item once, however many of its channels are among the points.
std::vector<ItemRef> items_of(std::span<const PointRef> points) {
  return keys_of(points, 0).items;
}

template <class Visit>
void visit_item_of(Effect* effect, ItemRef item, const Visit& visit) {
  visit_source(effect, item.track, [&](auto& source) { visit(items_in(source)[item.index]); });
}

void move_in(Effect* effect, std::span<const PointRef> points, Time by, double by_value) {
  const std::vector<ItemRef> items = items_of(points);
  for (const ItemRef place : items) {
    visit_item_of(effect, place, [&](const auto& item) {
      by = std::clamp(by, Time{} - item.time, limits::timeline_length - item.time);
    });
  }
  for (const ItemRef place : items) visit_item_of(effect, place, [&](auto& item) { item.time += by; });
  if (by_value == 0) return;
  for (const PointRef point : points) {
    visit_item_of(effect, {point.line.source, point.index}, [&](auto& item) {
      set_value(item, point.line.column, value_in(item, point.line.column) + by_value);
    });
  }
}

}  // namespace

std::vector<Line> lines_of(const Score& score, const Subject& subject) {
  std::vector<Line> lines;
  const auto add_channels = [&](const Curve* curve, std::size_t source, const std::string& name) {
    for (std::size_t column = 0; curve != nullptr && column < curve->channels.size(); ++column)
      lines.push_back({{source, column}, name, curve->channels[column]});
  };
  if (subject.effect.empty()) {
    const std::vector<Track>& tracks = score.timelines[subject.timeline].tracks;
    for (std::size_t track = 0; track < tracks.size(); ++track)
      add_channels(std::get_if<Curve>(&tracks[track].content), track, tracks[track].name);
  } else if (const Effect* effect = effect_in(score.effects, subject)) {
    add_channels(std::get_if<Curve>(&effect->shape), 0, effect->name);
    for (std::size_t part = 0; haptics::kind_in<Contour>(*effect) != nullptr && part < contour_parts.size();
         ++part)
      lines.push_back({{part, 0}, effect->name, contour_parts[part]});
  }
  return lines;
}

bool is_scattered(const Score& score, const Subject& subject, LineRef line) {
  return line.source == transients && effect_in(score.effects, subject) != nullptr;
}

std::vector<Point> points_of(const Score& score, const Subject& subject, LineRef line) {
  std::vector<Point> points;
  const auto take = [&](const auto& source) { points = points_in(source, line.column); };
  const std::vector<Track>& tracks = score.timelines[subject.timeline].tracks;
  if (!subject.effect.empty()) {
    visit_source(effect_in(score.effects, subject), line.source, take);
  } else if (line.source < tracks.size()) {
    if (const auto* curve = std::get_if<Curve>(&tracks[line.source].content)) take(*curve);
  }
  return points;
}

double value_between(const Point& from, const Point& to, Time time) {
  const Time sets_off = from.time + from.hold;
  if (time >= to.time) return to.value;
  if (time <= sets_off) return from.value;
  const double part = fraction(time - sets_off, to.time - sets_off);
  return maths::lerp(from.value, to.value, from.easing != nullptr ? ease(*from.easing, part) : part);
}

double value_on(std::span<const Point> points, Time time) {
  if (points.empty()) return 0;
  const auto next = std::partition_point(points.begin(), points.end(),
                                         [&](const Point& point) { return point.time <= time; });
  if (next == points.begin()) return next->value;
  return next == points.end() ? points.back().value : value_between(*(next - 1), *next, time);
}

Selection keys_of(std::span<const PointRef> points, std::size_t timeline) {
  Selection keys{timeline};
  keys.items.reserve(points.size());
  for (const PointRef point : points) keys.items.push_back({point.line.source, point.index});
  std::sort(keys.items.begin(), keys.items.end());
  keys.items.erase(std::unique(keys.items.begin(), keys.items.end()), keys.items.end());
  return keys;
}

Result<void> move_points(Draft& draft, const Subject& subject, std::span<const PointRef> points, Time by,
                         double by_value) {
  if (!subject.effect.empty()) {
    move_in(effect_in(draft.effects(), subject), points, by, by_value);
    return {};
  }
  for (const PointRef point : by_value != 0 ? points : points.first(0)) {
    const std::size_t column = point.line.column;
    draft.change_item(subject.timeline, {point.line.source, point.index},
                      Overloaded{[&](Key& key) { set_value(key, column, key.values[column] + by_value); },
                                 [](auto& /*no_key*/) {}});
  }
  return shift(draft, keys_of(points, subject.timeline), by);
}

Result<void> remove_points(Draft& draft, const Subject& subject, std::span<const PointRef> points) {
  const Selection unwanted = keys_of(points, subject.timeline);
  if (subject.effect.empty()) return remove(draft, unwanted);
  Effect* effect = effect_in(draft.effects(), subject);
  for (std::size_t part = 0; part < contour_parts.size(); ++part) {
    visit_source(effect, part, [&](auto& source) {
      auto all = std::exchange(items_in(source), {});
      for (std::size_t index = 0; index < all.size(); ++index) {
        if (!unwanted.contains({part, index})) items_in(source).push_back(std::move(all[index]));
      }
    });
  }
  return {};
}

PointRef add_point(Draft& draft, const Subject& subject, LineRef line, Time time, double value) {
  PointRef added{line};
  const auto add = [&](auto& source) { added.index = add_to(source, line.column, time, value); };
  if (subject.effect.empty()) {
    add(std::get<Curve>(draft.track(subject.timeline, line.source).content));
  } else {
    visit_source(effect_in(draft.effects(), subject), line.source, add);
  }
  return added;
}

void set_easing(Draft& draft, const Subject& subject, std::span<const PointRef> points,
                const Easing& easing) {
  const Overloaded set{[&](Key& key) { key.easing = easing; }, [](auto& /*no_key*/) {}};
  Effect* effect = subject.effect.empty() ? nullptr : effect_in(draft.effects(), subject);
  for (const ItemRef item : items_of(points)) {
    if (subject.effect.empty()) {
      draft.change_item(subject.timeline, item, set);
    } else {
      visit_item_of(effect, item, set);
    }
  }
}

}  // namespace troupe::edit
