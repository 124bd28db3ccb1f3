#pragma once

#include <array>
#include <optional>
#include <set>
#include <span>

#include "formats/vector/trace.hpp"
#include "troupe/player/clip.hpp"

namespace troupe::vector {

/// The lane that a curve over this channel belongs to, if the robot has one.
std::optional<Kind> kind_of_channel(std::string_view channel);

/// What the robot's channels cannot hold of a score's first timeline and of all that it launches.
class ChannelLosses {
 public:
  /// `score` must outlive this, and `body` is what plays it. The `skipped` kinds are written as they stand,
  /// and so lose nothing.
  ChannelLosses(const Score& score, Body body, std::set<Kind> skipped, Trace& trace);

  /// Channels that the robot lacks, keys and targets that are out of range, and the variability of moves on
  /// the `sampled` lanes.
  void add_written(const std::set<Kind>& sampled);

  /// One tick's channels before they are clamped. Effects and easings can pass a limit that no key does.
  void add_sample(Time played, std::span<const float> channels);
  /// Tells of the samples, which came from `clip`.
  void finish(const Clip& clip);

 private:
  struct Excess {
    Time first;
    float furthest = 0;
    float margin = 0;  // By how much `furthest` is out of range.
  };

  void add_curve(const Curve& curve, const std::string& place);
  void add_moves(const Moves& moves, const std::string& place, const std::set<Kind>& sampled);
  void add_launches(const Launches& launches, const std::string& place);
  void add_value(std::size_t channel, double value, const Origin& origin);
  void add_stranger(std::string_view channel, const Origin& origin);

  [[nodiscard]] bool drives(const std::string& launched, std::size_t channel) const;
  [[nodiscard]] const Track* driver_of(std::size_t channel, Time cursor) const;

  const Score& score_;
  Body body_;
  std::set<Kind> skipped_;
  Trace& trace_;
  /// The channels that each effect and timeline names, with those of all that it launches.
  std::map<std::string_view, std::set<std::string_view>> named_;
  std::map<std::string_view, std::vector<std::string>> directed_;  ///< The controls of each emote and look.
  std::set<std::size_t> told_;
  std::array<std::optional<Excess>, robot::channel::floor> excesses_;
};

}  // namespace troupe::vector
