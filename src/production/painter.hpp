#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "production/take.hpp"
#include "troupe/picture/stage.hpp"

namespace troupe::production {

/// Draws a take's frames, on as many threads as the machine has.
class Painter {
 public:
  /// It refers to `take` and `sprites`.
  [[nodiscard]] static Result<Painter> create(const Take& take, const RenderArguments& arguments,
                                              const robot::SpriteLibrary& sprites, Report& report);

  /// Frames come in order.
  void add(const Performer& performer, const Frame& frame);

  /// Whether there are enough frames to keep the threads busy. More would take too much memory.
  [[nodiscard]] bool is_full() const { return shots_.size() >= batch_size_; }

  /// The pictures of the frames that were added since the last call.
  std::vector<Image> paint();

  /// One frame, waiting to be drawn.
  struct Shot {
    Time time;
    std::vector<float> channels;
    robot::Pose pose;  ///< The robot's, as are the next two.
    picture::CameraTarget camera;
    Image screen;
  };
  using Brush = std::function<Image(const Shot&)>;

 private:
  const Take* take_ = nullptr;
  std::vector<Brush> brushes_;  // One for each thread.
  std::size_t batch_size_ = 1;
  std::vector<Shot> shots_;
  std::optional<robot::Screen> screen_;
  robot::ScreenContent content_;
  picture::CameraPlanner camera_;
};

}  // namespace troupe::production
