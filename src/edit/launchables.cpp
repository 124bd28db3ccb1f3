#include "edit/launchables.hpp"

#include "score/haptic_rules.hpp"
#include "score/outline.hpp"

namespace troupe::edit {

Result<Launchables> Launchables::of(const Score& score) {
  return Outline::of(score).map([&](const Outline& outline) {
    Launchables all;
    for (const Effect& effect : score.effects) {
      const auto* wave = std::get_if<Wave>(&effect.shape);
      Launchable& each = all.named_[effect.name] = {
          .length = outline.length_of({.effect = effect.name}),
          .magnitude = effect.magnitude,
          .has_duration = haptics::kind_in<haptics::Transient>(effect) == nullptr,
          .is_haptic = std::holds_alternative<Haptic>(effect.shape),
          .is_weight = wave == nullptr && !std::holds_alternative<Curve>(effect.shape)};
      if (wave != nullptr) each.period = wave->period;
      if (const auto* periodic = haptics::kind_in<haptics::Periodic>(effect)) each.period = periodic->period;
    }
    for (std::size_t i = 0; i < score.timelines.size(); ++i)
      all.named_[score.timelines[i].name] = {.length = outline.length(i), .is_weight = true};
    return all;
  });
}

const Launchable& Launchables::operator[](const std::string& name) const {
  static constexpr Launchable nothing;
  const auto found = named_.find(name);
  return found != named_.end() ? found->second : nothing;
}

}  // namespace troupe::edit
