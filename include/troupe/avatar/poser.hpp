#pragma once

#include <memory>
#include <span>

#include "troupe/avatar/avatar.hpp"
#include "troupe/player/body.hpp"

namespace troupe {

/// Turns a frame's channels into an avatar's pose. Immutable; copies share it, across threads too.
class Poser {
 public:
  /// What `body` has no channel for stays at rest.
  Poser(const Avatar& avatar, const Body& body);

  /// Reuse `pose` to avoid allocation.
  void pose(std::span<const float> channels, AvatarPose& pose) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
