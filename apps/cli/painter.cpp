#include "painter.hpp"

#include <algorithm>
#include <future>
#include <thread>

namespace troupe::cli {
namespace {

/// Keeps the screen's pixels crisp.
Image resized(const Image& image, RenderArguments::Size size) {
  Image result = Image::filled(size.width, size.height);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      result.at(x, y) = image.at(x * image.width / size.width, y * image.height / size.height);
    }
  }
  return result;
}

/// How many pictures of this size may be in the making at once.
std::size_t affordable(std::optional<RenderArguments::Size> size) {
  constexpr std::size_t pixel_budget = 16'000'000;
  constexpr std::size_t most = 64;
  return size ? std::clamp<std::size_t>(pixel_budget / size->width / size->height, 1, most) : most;
}

}  // namespace

Result<Painter> Painter::create(RenderArguments::View view, std::optional<RenderArguments::Size> size) {
  Painter painter;
  painter.size_ = size;
  if (view == RenderArguments::View::face) return painter;
  const std::size_t threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1,
                                                      std::min<std::size_t>(16, affordable(size)));
  while (painter.stages_.size() < threads) {
    auto stage = picture::Stage::create(size ? picture::StageOptions{size->width, size->height}
                                             : picture::StageOptions{});
    if (!stage) return failure(stage.error());
    painter.stages_.push_back(std::move(*stage));
  }
  return painter;
}

std::size_t Painter::batch_size() const {
  return std::clamp<std::size_t>(4 * stages_.size(), 1, affordable(size_));
}

void Painter::paint(std::span<Shot> shots) {
  if (stages_.empty() && size_) {
    for (Shot& shot : shots) shot.picture = resized(shot.picture, *size_);
  }
  std::vector<std::future<void>> workers;
  for (std::size_t worker = 0; worker < stages_.size(); ++worker) {
    workers.push_back(std::async(std::launch::async, [this, shots, worker] {
      for (std::size_t i = worker; i < shots.size(); i += stages_.size()) {
        shots[i].picture = stages_[worker].draw(shots[i].pose, shots[i].picture, shots[i].camera);
      }
    }));
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace troupe::cli
