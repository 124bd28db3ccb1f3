#pragma once

#include <memory>
#include <optional>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"
#include "troupe/base/time.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe::picture {

/// The place on the floor that the camera frames. A robot whose centre of turning is there is mid-picture.
struct CameraTarget {
  double x_mm = 0;
  double y_mm = 0;

  bool operator==(const CameraTarget&) const = default;
};

/// Holds the camera perfectly still while the robot stays near mid-picture, and follows when it drives away.
class CameraPlanner {
 public:
  /// Give each frame's time and pose in order. The first call, or one that goes back in time, centres the
  /// robot.
  CameraTarget follow(Time time, const robot::FloorPose& floor);

 private:
  struct Axis {
    void chase(double robot_now, double seconds);

    double camera = 0;
    double speed = 0;
    double robot = 0;
  };

  std::optional<Time> time_;
  Axis x_;
  Axis y_;
  bool following_ = false;
};

struct StageOptions {
  int width = 640;  ///< Pixels, from 1 to `limits::picture_side`.
  int height = 400;
};

/// The robot on a studio floor. A picture depends on the arguments of `draw` alone, so each thread may draw
/// any frames on a stage of its own.
class Stage {
 public:
  [[nodiscard]] static Result<Stage> create(const StageOptions& options = {});
  Stage(Stage&& other) noexcept;
  Stage& operator=(Stage&& other) noexcept;
  ~Stage();

  /// Opaque, and valid until the next call. `screen` is normally 184 × 96; an empty one is dark.
  const Image& draw(const robot::Pose& pose, const Image& screen, CameraTarget target = {});

 private:
  class Studio;
  explicit Stage(std::unique_ptr<Studio> studio);

  std::unique_ptr<Studio> studio_;
};

}  // namespace troupe::picture
