#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "studio/editing/editor.hpp"
#include "studio/playing/playback.hpp"

namespace troupe::studio {

/// A pose of the robot that is being shaped. It lies over the playback's frame until it is keyed or dropped.
class Posing {
 public:
  /// It refers to `playback`.
  Posing(Commands& commands, Editor& editor, const Playback& playback);

  /// Lays the pose over what the frame shows.
  void show(robot::Pose& pose, robot::ScreenContent& content) const;

 private:
  using Changes = std::map<std::size_t, float>;  // By channel.

  /// Vector's channels. They rest if the character is another.
  [[nodiscard]] std::vector<float> played() const;
  [[nodiscard]] std::vector<float> posed(const Changes& changes) const;
  [[nodiscard]] Json handles() const;
  void drag_face(const Call& call);
  void drag_motor(const Call& call);
  /// Makes the pose of those that differ from what is played.
  void hold(const std::vector<float>& values);

  const Playback& playback_;
  Changes changes_;
  Changes before_gesture_;
};

}  // namespace troupe::studio
