#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <unordered_set>

#include "base/rotation.hpp"
#include "player/binding_data.hpp"

namespace troupe {
namespace {

/// One of a curve's columns, and the body's channel that it drives.
struct Route {
  std::size_t column;
  std::uint32_t channel;
};

/// An effect's values are offsets, so a channel's range does not apply to them.
enum class Range { of_channel, any };

class Binder {
 public:
  Binder(const Clip& clip, const Body& body) : channels_(body.channels()), rotations_(body.data().rotations) {
    for (const std::string& name : clip.channels()) resolved_.push_back(body.find(name));
  }

  [[nodiscard]] bool lacks(std::size_t clip_channel) const { return !resolved_[clip_channel]; }

  [[nodiscard]] std::vector<Route> routes(const PackedCurve& curve) const {
    std::vector<Route> found;
    for (std::size_t column = 0; column < curve.channels.size(); ++column) {
      if (const auto& channel = resolved_[curve.channels[column]]) {
        found.push_back({column, static_cast<std::uint32_t>(*channel)});
      }
    }
    return found;
  }

  void bind(const PackedCurve& curve, Range range, std::vector<BoundCurve>& bound) const {
    std::map<Parts, std::vector<Route>> by_part;
    for (const Route& route : routes(curve)) by_part[channels_[route.channel].part].push_back(route);
    for (auto& entry : by_part) {
      const std::vector<Route> turning = take_rotations(entry.second);
      if (!turning.empty()) bound.push_back(lay_out_rotations(curve, turning));
      if (!entry.second.empty()) bound.push_back(lay_out(curve, entry.second, range));
    }
  }

 private:
  /// Moves out each four routes that make a whole rotation, in the body's order.
  std::vector<Route> take_rotations(std::vector<Route>& routes) const {
    std::sort(routes.begin(), routes.end(),
              [](const Route& a, const Route& b) { return a.channel < b.channel; });
    std::vector<Route> turning;
    std::vector<Route> others;
    for (auto route = routes.begin(); route != routes.end();) {
      const bool is_whole = routes.end() - route >= 4 && route[3].channel == route->channel + 3 &&
                            std::binary_search(rotations_.begin(), rotations_.end(), route->channel);
      std::vector<Route>& list = is_whole ? turning : others;
      for (int i = is_whole ? 4 : 1; i > 0; --i) list.push_back(*route++);
    }
    routes = std::move(others);
    return turning;
  }

  [[nodiscard]] BoundCurve lay_out_rotations(const PackedCurve& curve,
                                             const std::vector<Route>& routes) const {
    BoundCurve bound{.times = curve.times,
                     .part = channels_[routes[0].channel].part,
                     .row = {static_cast<std::uint32_t>(routes.size())},
                     .rotates = true};
    for (std::size_t r = 0; r < routes.size(); r += 4) bound.targets.push_back(routes[r].channel);
    for_each_row(curve, bound, [&](const float* values, float* row) {
      for (std::size_t r = 0; r < routes.size(); r += 4) {
        const Quaternion key{values[routes[r].column], values[routes[r + 1].column],
                             values[routes[r + 2].column], values[routes[r + 3].column]};
        if (!std::isnan(dot(key, key))) store_rotation(normalised(key), row + r);
      }
    });
    return bound;
  }

  /// Makes the rows, and calls `fill` with each key's values and its row, which begins as all gaps.
  template <class Fill>
  static void for_each_row(const PackedCurve& curve, BoundCurve& bound, const Fill& fill) {
    const std::size_t keys = curve.values.size() / curve.channels.size();
    bound.rows.resize(blocks_for((keys + 1) * bound.row.size));
    float* row = floats(bound.rows.data());
    for (std::size_t k = 0; k <= keys; ++k, row += bound.row.size) {
      std::fill_n(row, bound.row.size, std::numeric_limits<float>::quiet_NaN());
      fill(&curve.values[std::min(k, keys - 1) * curve.channels.size()], row);
    }
  }

  [[nodiscard]] BoundCurve lay_out(const PackedCurve& curve, const std::vector<Route>& routes,
                                   Range range) const {
    const std::size_t first = routes.front().channel / Block::size * Block::size;
    const std::size_t width = blocks_for(routes.back().channel + 1) * Block::size - first;
    const bool dense = routes.size() * 4 >= width;  // So padding never costs more than four times the memory.

    BoundCurve bound{.times = curve.times,
                     .part = channels_[routes[0].channel].part,
                     .row = {static_cast<std::uint32_t>(dense ? width : routes.size())},
                     .first_channel = static_cast<std::uint32_t>(dense ? first : 0)};
    if (!dense) {
      for (const Route& route : routes) bound.targets.push_back(route.channel);
    }
    for_each_row(curve, bound, [&](const float* values, float* row) {
      for (std::size_t r = 0; r < routes.size(); ++r) {
        const Channel& channel = channels_[routes[r].channel];
        const float value = values[routes[r].column];
        row[dense ? routes[r].channel - first : r] =
            range == Range::any ? effect_value(value) : within(channel, value);
      }
      if (dense) std::fill(row + std::min(width, channels_.size() - first), row + width, 0.0F);
    });
    const float* rows = floats(bound.rows.data());
    bound.row.used = static_cast<std::uint32_t>(dense ? routes.back().channel + 1 - first : routes.size());
    bound.row.has_gaps = std::any_of(rows, rows + bound.rows.size() * Block::size,
                                     [](float value) { return std::isnan(value); });
    return bound;
  }

  std::span<const Channel> channels_;
  std::span<const std::uint32_t> rotations_;
  std::vector<std::optional<std::size_t>> resolved_;  // For each of the clip's channels.
};

bool is_plain(const Clip::Data& clip) {
  const Section& root = clip.sections[0];
  std::unordered_set<std::uint32_t> driven;
  for (const PackedCurve& curve : root.curves) {
    for (const std::uint32_t channel : curve.channels) {
      if (!driven.insert(channel).second) return false;
    }
  }
  return root.repeats.empty() && root.effect_launches.empty() && root.timeline_launches.empty() &&
         clip.frame_period == Time{};
}

}  // namespace

Binding::Binding(const Clip& clip, const Body& body) {
  Data data{.duration = clip.duration(),
            .plain = is_plain(clip.data()),
            .directs = clip.data().directs,
            .clip = clip,
            .body = body};
  const Binder binder(clip, body);
  for (const Section& section : clip.data().sections) {
    auto& bound = data.sections.emplace_back();
    for (const PackedCurve& curve : section.curves) binder.bind(curve, Range::of_channel, bound);
    for (const BoundCurve& curve : bound) data.keyed |= curve.part;
  }
  for (const PackedEffect& effect : clip.data().effects) {
    BoundEffect& bound = data.effects.emplace_back();
    if (effect.shape.index() != 0) {
      for (const Route& route : binder.routes(effect.curve)) bound.channels.push_back(route.channel);
    } else {
      binder.bind(effect.curve, Range::any, bound.curves);
    }
  }
  for (std::size_t i = 0; i < clip.channels().size(); ++i) {
    if (binder.lacks(i)) data.missing_channels.push_back(clip.channels()[i]);
  }
  data.own_curves = data.sections[0];
  data_ = std::make_shared<const Data>(std::move(data));
}

const Clip& Binding::clip() const {
  return data_->clip;
}

std::span<const std::string> Binding::missing_channels() const {
  return data_->missing_channels;
}

}  // namespace troupe
