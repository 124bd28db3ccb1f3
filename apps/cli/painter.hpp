#pragma once

#include <memory>
#include <span>
#include <vector>

#include "commands.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/picture/stage.hpp"

namespace troupe::cli {

/// One frame, waiting to be drawn.
struct Shot {
  robot::Pose pose;
  picture::CameraTarget camera;
  Image picture;  ///< The robot's screen, until it is painted over with the view.
};

/// Draws a view of the robot, on as many threads as the machine has.
class Painter {
 public:
  [[nodiscard]] static Result<Painter> create(RenderArguments::View view,
                                              std::optional<RenderArguments::Size> size);

  /// How many shots to gather before painting: enough to keep the threads busy, in bounded memory.
  [[nodiscard]] std::size_t batch_size() const;

  void paint(std::span<Shot> shots);

 private:
  std::optional<RenderArguments::Size> size_;
  std::vector<picture::Stage> stages_;  // One per thread; none for the face view.
};

}  // namespace troupe::cli
