#pragma once

#include "base/rotation.hpp"
#include "character/character_data.hpp"

namespace troupe {

/// What one slot lays over the pose beneath it: `beneath × (1 − cover) + value`. Any blend of two is another,
/// which is how one request takes over from the last without a jump.
struct Overlay {
  float cover = 0;
  float value = 0;              ///< For a pick, its progress.
  Quaternion turn{0, 0, 0, 0};  ///< A rotation's value.

  /// A controller that is fully on. `anchor` is the pose that was beneath when it began.
  static Overlay of(const Controller& controller, const float* anchor, const float* rest) {
    if (controller.action == Action::pick) return {1, 1};
    const std::uint32_t at = controller.channel;
    if (!turns(controller.action)) return {1, controller.value + (controller.anchored ? anchor[at] : 0)};
    if (!controller.anchored) return {1, 0, controller.turn};
    return {1, 0, aligned(load_rotation(anchor + at) * controller.turn, load_rotation(rest + at))};
  }

  [[nodiscard]] Overlay towards(const Overlay& goal, float part) const {
    return {cover * (1 - part) + goal.cover * part, value * (1 - part) + goal.value * part,
            turn * (1 - part) + goal.turn * part};
  }

  /// For any action but a pick or a signal.
  void lay(Action action, float* target) const {
    if (action == Action::set) {
      *target = *target * (1 - cover) + value;
    } else if (action == Action::add) {
      *target += value;
    } else {
      lay_turn(action, target);
    }
  }

 private:
  void lay_turn(Action action, float* target) const {
    if (action == Action::turn) {
      // An easing that overshoots makes the cover negative, and the turn with it.
      const Quaternion beneath = load_rotation(target);
      store_rotation(normalised(beneath * (1 - cover) + aligned(turn, beneath * cover)), target);
    } else {
      store_rotation(load_rotation(target) * normalised(Quaternion{} * (1 - cover) + turn), target);
    }
  }
};

}  // namespace troupe
