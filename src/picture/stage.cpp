#include "troupe/picture/stage.hpp"

#include <algorithm>
#include <utility>

#include "picture/floor.hpp"
#include "picture/renderer.hpp"
#include "picture/robot_model.hpp"
#include "picture/size.hpp"

namespace troupe::picture {
namespace {

// Degrees counter-clockwise from the robot's first heading, and above the floor.
Vec3 direction(double azimuth_deg, double elevation_deg) {
  const Vec2 round = bearing(maths::radians(azimuth_deg));
  const Vec2 up = bearing(maths::radians(elevation_deg));
  return {round.x * up.x, round.y * up.x, up.y};
}

// Whatever the picture's shape, it takes in the robot with its lift raised, wherever the planner lets it
// stray.
Camera camera_for(const StageOptions& options) {
  constexpr double half_width_mm = 112;
  constexpr double half_height_mm = 73;
  constexpr float distance_mm = 600;
  constexpr Vec3 focus{0, 0, 39.2F};
  const double half_mm = std::max(half_height_mm, half_width_mm * options.height / options.width);
  return {.position = focus + direction(-37, 18) * distance_mm,
          .target = focus,
          .up = {0, 0, 1},
          .field_of_view_deg = static_cast<float>(2 * maths::degrees(maths::atan2(half_mm, distance_mm))),
          .near_distance = 10};
}

Lighting studio_lighting() {
  const Lamp key{direction(-72, 52), {2.3F, 2.1F, 1.85F}, true};
  const Lamp fill{direction(35, 22), {0.5F, 0.55F, 0.65F}};
  const Lamp rim{direction(175, 32), {1.7F, 1.8F, 2.1F}};
  return {.lamps = {key, fill, rim},
          .sky = {0.95F, 0.95F, 1},
          .horizon = {0.16F, 0.15F, 0.15F},
          .ground = {0.6F, 0.54F, 0.46F},
          .sky_shadow = 0.65F,
          .glow = 0.2F};
}

double offset(double robot_mm, double target_mm) {
  constexpr double out_of_sight_mm = 1e9;
  return std::clamp(finite_or_zero(robot_mm) - target_mm, -out_of_sight_mm, out_of_sight_mm);
}

}  // namespace

// The camera stays put and the world moves, so a robot far from its start loses no precision.
class Stage::Studio {
 public:
  explicit Studio(const StageOptions& options)
      : camera_(camera_for(options)), picture_(Image::filled(options.width, options.height)) {}

  const Image& draw(robot::Pose pose, const Image& screen, CameraTarget target) {
    target = {finite_or_zero(target.x_mm), finite_or_zero(target.y_mm)};
    pose.floor.x_mm = offset(pose.floor.x_mm, target.x_mm);
    pose.floor.y_mm = offset(pose.floor.y_mm, target.y_mm);
    pose_robot(robot_, pose, screen);

    const Vec3 centre = robot_.locate(0);
    shadow_.cast(robot_, {centre.x, centre.y}, lighting_.lamps[0].direction);
    draw_floor(camera_, target, shadow_, picture_);
    renderer_.draw(robot_, camera_, lighting_, picture_);
    return picture_;
  }

 private:
  Camera camera_;
  Lighting lighting_ = studio_lighting();
  Model robot_ = robot_model();
  FloorShadow shadow_;
  Renderer renderer_;
  Image picture_;
};

Result<Stage> Stage::create(const StageOptions& options) {
  if (const Result<void> size = check_size(options.width, options.height); !size)
    return failure(size.error());
  return Stage(std::make_unique<Studio>(options));
}

Stage::Stage(std::unique_ptr<Studio> studio) : studio_(std::move(studio)) {}
Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

const Image& Stage::draw(const robot::Pose& pose, const Image& screen, CameraTarget target) {
  return studio_->draw(pose, screen, target);
}

}  // namespace troupe::picture
