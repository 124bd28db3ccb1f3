#include "studio/stage/staging_robot.hpp"

#include "picture/robot_model.hpp"
#include "studio/stage/staging_json.hpp"
#include "studio/stage/staging_model.hpp"

namespace troupe::studio {
StagedRobot::StagedRobot(Commands& commands, const Playback& playback, const Posing& posing,
                         const robot::SpriteLibrary& sprites)
    : playback_(playback), posing_(posing), sprites_(sprites), screen_({}, &sprites) {
  commands["stage.robot_model"] = [this](Call& call) { return send_model(call, model()); };
  commands["stage.robot_pose"] = [this](Call& call) { return send_pose(call); };
  commands["stage.screen"] = [this](Call& call) { return send_screen(call); };
  commands["stage.eye_colours"] = [](Call&) {
    const std::vector<std::string_view> names = robot::eye_colour_names();
    return Json(Json::Array(names.begin(), names.end()));
  };
}

StagedRobot::Shown StagedRobot::shown() const {
  Shown shown;
  playback_.performer().screen(playback_.frame(), shown.content);
  if (playback_.performer().body().find("head.angle")) shown.pose = pose_of(playback_.frame());
  posing_.show(shown.pose, shown.content);
  return shown;
}

picture::Model& StagedRobot::model() {
  if (!model_) model_ = picture::robot_model();
  return *model_;
}

// The camera stays put and the floor moves, so a robot far from its start loses no precision.
Json StagedRobot::send_pose(Call& call) {
  robot::Pose pose = shown().pose;
  const picture::CameraTarget target = camera_.follow(playback_.performer().now(), pose.floor);
  pose.floor.x_mm -= target.x_mm;
  pose.floor.y_mm -= target.y_mm;
  send_robot_pose(call, model(), pose);
  return Json::Array{target.x_mm, target.y_mm};
}

Json StagedRobot::send_screen(Call& call) {
  const robot::EyeColour colour =
      robot::eye_colour_named(call.text("eye_colour")).value_or(robot::EyeColour());
  if (colour != colour_) screen_ = robot::Screen({.colour = colour}, &sprites_);
  colour_ = colour;
  return send_image(call, screen_.draw(shown().content));
}

}  // namespace troupe::studio
