#pragma once

#include "studio/form.hpp"
#include "troupe/character/character.hpp"

// A character's sheet as forms, with the names of its file.

namespace troupe::studio {

/// Its own members, and the timing that its components share.
Json::Array describe(const Expression& expression);
/// With the model's names to pick from, and the range of its channel.
Json::Array describe(const ExpressionComponent& component, const Character& character);
Json::Array describe(const EmotePool& pool, const Sheet& sheet);
Json::Array describe(const GazeSettings& gaze);
Json::Array describe(const BlinkSettings& blinks);
Json::Array describe(const LoudnessSettings& loudness);

/// A change of timing reaches every component.
void apply(const FormChange& change, Expression& expression);
void apply(const FormChange& change, ExpressionComponent& component, const Character& character);
void apply(const FormChange& change, EmotePool& pool);
void apply(const FormChange& change, GazeSettings& gaze);
void apply(const FormChange& change, BlinkSettings& blinks);
void apply(const FormChange& change, LoudnessSettings& loudness);

}  // namespace troupe::studio
