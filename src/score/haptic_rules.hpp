#pragma once

#include <array>
#include <string>
#include <string_view>

#include "troupe/score/score.hpp"

namespace troupe::haptics {

/// In the order of `Haptic::Kind`.
inline constexpr std::array<std::string_view, 6> kind_names{"periodic", "magsweep",  "interpolated",
                                                            "waveform", "transient", "contour"};

/// Curves on these act on all the touch of their timeline, and of those that it launches.
inline constexpr std::string_view gain_channel = "haptic.gain";            ///< Multiplies; it rests at 1.
inline constexpr std::string_view sharpness_channel = "haptic.sharpness";  ///< Is added.

inline bool is_control(std::string_view channel) {
  return channel == gain_channel || channel == sharpness_channel;
}

/// The channels in which a frame carries what an actuator plays.
std::string level_channel_of(int actuator);
std::string sharpness_channel_of(int actuator);

/// Null unless the effect is haptic and of this kind.
template <class Kind>
const Kind* kind_in(const Effect& effect) {
  const auto* haptic = std::get_if<Haptic>(&effect.shape);
  return haptic != nullptr ? std::get_if<Kind>(&haptic->kind) : nullptr;
}

/// A timeline allows each tap this long, since a curve may dull it.
inline constexpr Time longest_tap = milliseconds(36);
Time tap_length(double sharpness);

/// With no override. Its times must break no rule.
Time length_of(const Haptic& haptic);

/// Why a launch cannot start `haptic`. Its cause is empty if it can.
Diagnostic launch_fault(const Launch& launch, const Haptic& haptic);

}  // namespace troupe::haptics
