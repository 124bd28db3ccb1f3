#include "formats/vector/channel_losses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "player/body_data.hpp"
#include "player/clip_data.hpp"
#include "player/touch_channels.hpp"
#include "score/controls.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe::vector {
namespace {

// Less than the error of baking, in any channel's unit.
constexpr float unseen_excess = 0.004F;

const Channel& channel_at(std::size_t index) {
  return robot::vector_body().channels()[index];
}

Kind kind_at(std::size_t channel) {
  if (channel < robot::channel::lights) return Kind::face;
  if (channel < robot::channel::head) return Kind::lights;
  return channel == robot::channel::head ? Kind::head : Kind::lift;
}

std::vector<std::string_view> robot_channels_keyed(const Track& track) {
  std::vector<std::string_view> keyed;
  const auto* curve = std::get_if<Curve>(&track.content);
  if (curve == nullptr || curve->items.empty()) return keyed;
  for (const std::string& channel : curve->channels) {
    if (kind_of_channel(channel)) keyed.emplace_back(channel);
  }
  return keyed;
}

using NamedChannels = std::map<std::string_view, std::set<std::string_view>>;

// Of a timeline, only the robot's channels are gathered, which bounds the work however deep launches nest.
NamedChannels channels_by_name(const Score& score) {
  NamedChannels named;
  std::multimap<std::string_view, std::string_view> launchers;
  std::vector<std::pair<std::string_view, std::string_view>> pending;
  const auto add = [&](std::string_view owner, std::string_view channel) {
    if (named[owner].insert(channel).second && kind_of_channel(channel)) pending.emplace_back(owner, channel);
  };
  for (const Effect& effect : score.effects) {
    std::visit(
        [&](const auto& shape) {
          if constexpr (requires { shape.channels; }) {
            for (const std::string& channel : shape.channels) add(effect.name, channel);
          }
        },
        effect.shape);
  }
  for (const Timeline& timeline : score.timelines) {
    std::set<std::string_view> launched;
    for (const Track* track : playing_tracks(timeline)) {
      for (const Launch& launch : launches_of(*track)) launched.insert(launch.effect);
      for (const std::string_view channel : robot_channels_keyed(*track)) add(timeline.name, channel);
    }
    for (const std::string_view name : launched) launchers.emplace(name, timeline.name);
  }
  while (!pending.empty()) {
    const auto [owner, channel] = pending.back();
    pending.pop_back();
    for (auto [at, end] = launchers.equal_range(owner); at != end; ++at) add(at->second, channel);
  }
  return named;
}

}  // namespace

std::optional<Kind> kind_of_channel(std::string_view channel) {
  const auto index = robot::vector_body().find(channel);
  if (!index || *index >= robot::channel::floor) return std::nullopt;
  return kind_at(*index);
}

ChannelLosses::ChannelLosses(const Score& score, Body body, std::set<Kind> skipped, Trace& trace)
    : score_(score),
      body_(std::move(body)),
      skipped_(std::move(skipped)),
      trace_(trace),
      named_(channels_by_name(score)) {
  for (const Effect& effect : score.effects) {
    if (!named_.contains(effect.name)) directed_[effect.name] = channels_of(effect);
  }
}

void ChannelLosses::add_written(const std::set<Kind>& sampled) {
  for (const Timeline& timeline : score_.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      const std::string place = place_of(timeline.name, track->name);
      std::visit(
          Overloaded{[&](const Curve& curve) { add_curve(curve, place); },
                     [&](const Moves& moves) { add_moves(moves, place, sampled); },
                     [&](const Launches& launches) { add_launches(launches, place); }, [](const auto&) {}},
          track->content);
    }
  }
  std::set<Kind> uncredited = sampled;
  for (std::size_t channel = 0; channel < robot::channel::floor; ++channel) {
    const Track* track = uncredited.contains(kind_at(channel)) ? driver_of(channel, {}) : nullptr;
    if (track == nullptr) continue;
    trace_.credit(kind_at(channel), *track);
    uncredited.erase(kind_at(channel));
  }
}

void ChannelLosses::add_curve(const Curve& curve, const std::string& place) {
  if (curve.items.empty()) return;
  const std::vector<Time> times = times_of(curve.items);
  const Time start = *std::min_element(times.begin(), times.end());
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    const auto index = robot::vector_body().find(curve.channels[column]);
    add_stranger(curve.channels[column], {place, start, 0});
    if (!index || *index >= robot::channel::floor) continue;
    for (std::size_t i = 0; i < curve.items.size(); ++i)
      add_value(*index, curve.items[i].values[column], {place, times[i], i});
  }
}

void ChannelLosses::add_moves(const Moves& moves, const std::string& place, const std::set<Kind>& sampled) {
  const std::size_t channel = moves.motor == Motor::head ? robot::channel::head : robot::channel::lift;
  for (std::size_t i = 0; i < moves.items.size(); ++i) {
    const Move& move = moves.items[i];
    const Origin origin{place, move.time, i};
    add_value(channel, move.target, origin);
    if (move.variability == 0 || !sampled.contains(kind_at(channel))) continue;
    trace_.losses.add(origin, fmt::format("the variability of {} becomes one fixed draw, because a curve or "
                                          "an effect drives {} too",
                                          move.variability, channel_at(channel).name));
  }
}

void ChannelLosses::add_launches(const Launches& launches, const std::string& place) {
  for (std::size_t i = 0; i < launches.items.size(); ++i) {
    const Launch& launch = launches.items[i];
    for (const std::string_view channel : named_[launch.effect])
      add_stranger(channel, {place, launch.time, i});
    for (const std::string& control : directed_[launch.effect])
      add_stranger(control, {place, launch.time, i});
  }
}

void ChannelLosses::add_value(std::size_t channel, double value, const Origin& origin) {
  const float held = within(channel_at(channel), channel_value(value));
  if (std::isnan(value) || held == channel_value(value) || skipped_.contains(kind_at(channel))) return;
  told_.insert(channel);
  trace_.losses.add(origin,
                    fmt::format("the {} of {} is clamped to {}", channel_at(channel).name, value, held));
}

void ChannelLosses::add_stranger(std::string_view channel, const Origin& origin) {
  if (kind_of_channel(channel) || (controls::is_control(channel) && body_.find(channel))) return;
  if (haptics::channel_named(channel)) {
    if (!channel.ends_with("sharpness"))
      trace_.losses.add(origin, "touch is dropped, because the robot cannot vibrate");
    return;
  }
  trace_.losses.add(origin, fmt::format("the channel {} is dropped, because the robot has no track for it",
                                        in_quotes(channel)));
}

void ChannelLosses::add_sample(Time played, std::span<const float> channels) {
  for (std::size_t i = 0; i < excesses_.size(); ++i) {
    const float margin = std::abs(channels[i] - within(channel_at(i), channels[i]));
    if (!(margin > unseen_excess)) continue;
    std::optional<Excess>& excess = excesses_[i];
    if (!excess || margin > excess->margin)
      excess = Excess{excess ? excess->first : played, channels[i], margin};
  }
}

void ChannelLosses::finish(const Clip& clip) {
  for (std::size_t i = 0; i < excesses_.size(); ++i) {
    const std::optional<Excess>& excess = excesses_[i];
    if (!excess || told_.contains(i) || skipped_.contains(kind_at(i))) continue;
    const Time cursor = clip.cursor_at(excess->first);
    const Track* track = driver_of(i, cursor);
    const std::string& name = score_.timelines.front().name;
    trace_.losses.add(
        {track != nullptr ? place_of(name, track->name) : place_of(name), cursor},
        fmt::format("effects or easings take the {} as far as {:.4g}, and it is clamped to {}",
                    channel_at(i).name, excess->furthest, within(channel_at(i), excess->furthest)));
  }
}

bool ChannelLosses::drives(const std::string& launched, std::size_t channel) const {
  const auto found = named_.find(launched);
  return found != named_.end() && found->second.contains(channel_at(channel).name);
}

// The track whose key or launch of this channel came last before `cursor`, or else first after it.
const Track* ChannelLosses::driver_of(std::size_t channel, Time cursor) const {
  const Track* driver = nullptr;
  std::pair<bool, Time> best;
  for (const Track* track : playing_tracks(score_.timelines.front())) {
    const auto consider = [&](Time time) {
      const std::pair distance(time > cursor, time > cursor ? time - cursor : cursor - time);
      if (driver != nullptr && best <= distance) return;
      driver = track;
      best = distance;
    };
    for (const Launch& launch : launches_of(*track)) {
      if (drives(launch.effect, channel)) consider(launch.time);
    }
    const auto* curve = std::get_if<Curve>(&track->content);
    if (curve == nullptr) continue;
    if (std::count(curve->channels.begin(), curve->channels.end(), channel_at(channel).name) == 0) continue;
    for (const Key& key : curve->items) consider(key.time);
  }
  return driver;
}

}  // namespace troupe::vector
