#pragma once

#include <optional>

#include "picture/model.hpp"
#include "studio/stage/posing.hpp"
#include "troupe/picture/stage.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::studio {

/// The robot of the present frame: its model, its pose and its screen.
class StagedRobot {
 public:
  /// It refers to all three.
  StagedRobot(Commands& commands, const Playback& playback, const Posing& posing,
              const robot::SpriteLibrary& sprites);

 private:
  struct Shown {
    robot::Pose pose;
    robot::ScreenContent content;
  };

  [[nodiscard]] Shown shown() const;
  picture::Model& model();
  Json send_pose(Call& call);
  Json send_screen(Call& call);

  const Playback& playback_;
  const Posing& posing_;
  const robot::SpriteLibrary& sprites_;
  std::optional<picture::Model> model_;
  picture::CameraPlanner camera_;
  robot::EyeColour colour_;
  robot::Screen screen_;
};

}  // namespace troupe::studio
