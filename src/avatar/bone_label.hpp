#pragma once

#include <cstddef>
#include <string_view>

namespace troupe {

/// What a node's name says that it is.
struct BoneLabel {
  /// Empty, or one of "Spine", "Neck", "Head", "Eye", "Jaw", "Clavicle", "Shoulder", "UpperArm", "LowerArm",
  /// "Hand", "UpperLeg", "Leg", "LowerLeg", "Foot", "Toes" and `finger_names`. Rigs use "Shoulder" and "Leg"
  /// for either of their neighbours in that list.
  std::string_view part;
  std::string_view side;  ///< Empty, "left" or "right".
  std::size_t doubt = 0;  ///< How many of its words mean nothing to us.
};

BoneLabel label_of(std::string_view node_name);

}  // namespace troupe
