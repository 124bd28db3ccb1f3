#pragma once

#include "cast/actor.hpp"
#include "studio/files/assets.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::studio {

/// Gives a built-in character by its name.
using StockLoader = std::function<const Actor&(const std::string& name)>;

/// A small moving picture of a clip: the robot's screen, the puppet acting it, or else a plot of its
/// channels.
class Thumbnail {
 public:
  /// Of the score's first timeline. It refuses one that cannot be played.
  Thumbnail(const Score& score, const Assets& assets, const StockLoader& stock);
  Thumbnail(const Thumbnail&) = delete;
  Thumbnail& operator=(const Thumbnail&) = delete;

  /// Its length, the part of that which is shown, and any traces, which the page draws itself.
  [[nodiscard]] Json describe() const;

  /// For one that has no traces. It is quickest when time runs forwards.
  Image draw(Time time);

 private:
  [[nodiscard]] Json::Array traces() const;

  Clip clip_;
  Time shown_;
  std::optional<Character> character_;
  std::optional<Puppet> puppet_;
  robot::SpriteLibrary sprites_;
  std::optional<robot::Screen> screen_;  // It refers to the sprites.
  std::optional<Performer> performer_;
  Frame frame_;
};

}  // namespace troupe::studio
