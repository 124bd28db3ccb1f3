#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/character/character.hpp"

namespace troupe::studio {

/// Something of a model that a component can move.
struct Target {
  std::string_view kind;  ///< The member that names it in a file, such as "shape".
  std::string name;
  const Channel* channel = nullptr;  ///< The first of them. It belongs to the character.
};

std::vector<Target> targets_of(const Character& character);

/// What a control moves. It has no channel if the model has none for it.
Target target_of(const ExpressionComponent::Control& control, const Character& character);

/// A control that moves its target far enough to be seen. Refuses a target that the model lacks.
ExpressionComponent::Control control_for(const Character& character, std::string_view kind,
                                         const std::string& name);

}  // namespace troupe::studio
