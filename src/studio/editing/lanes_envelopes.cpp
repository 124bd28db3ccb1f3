#include "studio/editing/lanes_envelopes.hpp"

#include "edit/lines.hpp"
#include "haptics/ranges.hpp"
#include "haptics/strand.hpp"
#include "player/wave.hpp"

namespace troupe::studio {
namespace {

constexpr float envelope_step_px = 1.5F;
constexpr double shortest_cycle_px = 10;  // Cycles that are closer are drawn as their peaks.

/// The strength at a time since the launch.
using Strength = std::function<double(Time)>;

bool shows_cycles(Time period, const Window& window) {
  return period.ms() >= shortest_cycle_px * window.ms_per_px();
}

Strength strength_of(const Haptic& haptic, const PackedLaunch& launch, const Window& window) {
  return [&haptic, &launch, &window](Time elapsed) {
    haptics::Strands strands;
    haptics::find_strands(haptic, launch, elapsed, std::nullopt, strands);
    float level = 0;
    for (haptics::Strand& strand : std::span(strands.items).first(strands.count)) {
      if (strand.kind == haptics::Strand::Kind::tap) strand.let_tap_die();
      level = std::max(level, shows_cycles(strand.period, window) ? strand.pulsed_level() : strand.level);
    }
    return level;
  };
}

Strength strength_of(Wave wave, const PackedLaunch& launch, const Window& window) {
  if (!shows_cycles(launch.period, window)) wave.form = Wave::Form::steady;
  return [wave = std::move(wave), &launch](Time elapsed) {
    return std::abs(launch.magnitude * wave_value(wave, elapsed, launch.length, launch.period));
  };
}

/// Of a curve's first channel, against its own peak.
Strength strength_of(std::vector<edit::Point> points, Time own_length, const PackedLaunch& launch) {
  double peak = 0;
  for (const edit::Point& point : points) peak = std::max(peak, std::abs(point.value));
  if (peak == 0) return {};
  return [points = std::move(points), peak, own_length, &launch](Time elapsed) {
    const Time inner{std::llround(fraction(elapsed, launch.length) * static_cast<double>(own_length.us))};
    return std::abs(launch.magnitude * edit::value_on(points, inner)) / peak;
  };
}

}  // namespace

double full_magnitude_of(const edit::Launchable& launchable) {
  return launchable.is_weight || launchable.magnitude == 0 ? 1 : 1.5 * std::abs(launchable.magnitude);
}

const Effect* Envelopes::effect_named(const std::string& name) {
  if (std::exchange(revision_, editor_.revision()) != editor_.revision()) effects_.clear();
  const auto [entry, is_new] = effects_.try_emplace(name);
  std::optional<Effect>& effect = entry->second;
  if (is_new) {
    Score alone;
    const std::vector<Effect>& all = editor_.score().effects;
    std::copy_if(all.begin(), all.end(), std::back_inserter(alone.effects),
                 [&](const Effect& each) { return each.name == name; });
    haptics::bring_into_range(alone);
    if (!alone.effects.empty()) effect = std::move(alone.effects[0]);
  }
  return effect ? &*effect : nullptr;
}

void Envelopes::trace(const Launch& launch, const Window& window, float left, float right,
                      std::vector<Corner>& corners) {
  const Effect* effect = effect_named(launch.effect);
  const edit::Launchable& own = editor_.launchables()[launch.effect];
  PackedLaunch packed;
  packed.length = launch.duration.value_or(own.length);
  packed.period = std::max(1_us, launch.period.value_or(own.period.value_or(Time{})));
  packed.magnitude = static_cast<float>(launch.magnitude.value_or(own.magnitude));
  if (effect == nullptr || packed.length <= Time{}) return;

  Strength strength;
  if (const auto* haptic = std::get_if<Haptic>(&effect->shape))
    strength = strength_of(*haptic, packed, window);
  if (const auto* wave = std::get_if<Wave>(&effect->shape)) strength = strength_of(*wave, packed, window);
  if (std::holds_alternative<Curve>(effect->shape))
    strength =
        strength_of(edit::points_of(editor_.score(), {.effect = launch.effect}, {}), own.length, packed);
  if (!strength) return;

  const std::size_t first = corners.size();
  const auto steps = static_cast<int>(std::ceil((right - left) / envelope_step_px));
  for (int step = 0; step <= steps; ++step) {
    const float x = std::min(right, left + static_cast<float>(step) * envelope_step_px);
    const Time elapsed = std::clamp(window.time_at(x) - launch.time, Time{}, packed.length - 1_us);
    const auto value = static_cast<float>(std::min(1.0, strength(elapsed) / full_magnitude_of(own)));
    const std::size_t count = corners.size();
    if (count >= first + 2 && corners[count - 1].value == value && corners[count - 2].value == value)
      corners.pop_back();
    corners.push_back({x, value});
  }
}

}  // namespace troupe::studio
