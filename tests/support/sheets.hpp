#pragma once

#include <gmock/gmock.h>

#include "support/playing.hpp"

// Short ways to write characters in tests.

namespace troupe::test {

using Kind = Expression::Kind;
using Way = Expression::Direction;
using Handling = EmoteOptions::Handling;

inline constexpr EmoteOptions stay_on{Handling::one_way_on};
inline constexpr EmoteOptions turn_off{Handling::one_way_off};

/// Linear, with 100 ms each for on, hold and off.
inline ExpressionComponent steadily(ExpressionComponent::Control control) {
  return {.control = std::move(control), .on = 100_ms, .hold = 100_ms, .off = 100_ms, .easing = {}};
}

inline ExpressionComponent shape(std::string name, double max = 1) {
  return steadily(ShapeControl{std::move(name), max});
}

inline Expression emote(std::string name, std::vector<ExpressionComponent> components) {
  return {Kind::emote, std::move(name), std::move(components)};
}

inline Sheet sheet_of(std::vector<Expression> expressions) {
  return {.name = "Pat", .expressions = std::move(expressions)};
}

/// Eyes and a head that turn by shapes, and lids that blink.
inline std::vector<Expression> eyes_and_head() {
  std::vector<Expression> all = {{Kind::blink_lid, "both", {shape("shut")}}};
  for (const auto& [name, way] : std::initializer_list<std::pair<std::string, Way>>{
           {"left", Way::left}, {"right", Way::right}, {"up", Way::up}, {"down", Way::down}}) {
    all.push_back({Kind::eye, name, {shape("eyes " + name)}, way, 30});
    all.push_back({Kind::head, name, {shape("head " + name)}, way, 50});
  }
  return all;
}

/// It does only what it is asked to.
inline Performing obedient(const Sheet& sheet, const Anatomy& anatomy = {}) {
  return Performing(Performer(must(Character::bake(sheet, anatomy)), {.spontaneous = false}));
}

inline Performing lively(const Sheet& sheet, std::uint64_t seed = 1) {
  return Performing(Performer(must(Character::bake(sheet)), {.seed = seed}));
}

inline auto about(float value, float tolerance = 1e-4F) {
  return testing::FloatNear(value, tolerance);
}

}  // namespace troupe::test
