#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "troupe/base/random.hpp"
#include "world/standard.hpp"

namespace troupe {

/// Entities spread evenly over a square, one to 100 m², that walk 0.1 m a tick and bounce off its edges.
class Walkers {
 public:
  static constexpr double view_m = 56.42;  ///< A circle of this radius holds 100 of them.

  explicit Walkers(std::size_t count) : side_m_(10 * std::sqrt(count)) {
    for (std::size_t i = 0; i < count; ++i) {
      const Random random = Random(1).at(i);
      const double heading = random.at(0).between(0, 2 * std::numbers::pi);
      const double climb = random.at(1).between(0.1, 0.5);  // So that all three coordinates change.
      all_.push_back({{random.at(2).between(0, side_m_), random.at(3).between(0, height_m),
                       random.at(4).between(0, side_m_)},
                      {step_m * std::cos(heading) * std::cos(climb), step_m * std::sin(climb),
                       step_m * std::sin(heading) * std::cos(climb)}});
    }
  }

  void step() {
    const auto walk = [](double& at, double& by, double end) {
      if (at + by < 0 || at + by > end) by = -by;
      at += by;
    };
    for (Walker& walker : all_) {
      walk(walker.at.x, walker.by.x, side_m_);
      walk(walker.at.y, walker.by.y, height_m);
      walk(walker.at.z, walker.by.z, side_m_);
    }
  }

  [[nodiscard]] world::EntityId last() const { return static_cast<world::EntityId>(all_.size()); }
  /// Ids count from 1.
  [[nodiscard]] const world::Coordinates& at(world::EntityId id) const { return all_[id - 1].at; }

 private:
  static constexpr double step_m = 0.1;
  static constexpr double height_m = 2;

  struct Walker {
    world::Coordinates at, by;
  };

  double side_m_;
  std::vector<Walker> all_;
};

}  // namespace troupe
