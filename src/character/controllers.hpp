#pragma once

#include <vector>

#include "character/body_builder.hpp"
#include "character/character_data.hpp"

namespace troupe {

/// What a component's control does: one controller, or one for each axis of a bone. Their timing, slot and
/// expression are for the caller to fill in, as is a failure's place.
[[nodiscard]] Result<std::vector<Controller>> bake_control(const ExpressionComponent::Control& control,
                                                           BodyBuilder& body);

/// The index of one of the model's channels that holds a plain number.
[[nodiscard]] Result<std::uint32_t> movable_channel(const std::string& name, BodyBuilder& body);

}  // namespace troupe
