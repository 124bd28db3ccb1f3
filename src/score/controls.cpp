#include "score/controls.hpp"

#include "score/haptic_rules.hpp"
#include "score/visit.hpp"

namespace troupe {

bool controls::is_weight(std::string_view channel) {
  return channel.starts_with(viseme_prefix) || channel.starts_with(emote_prefix) ||
         channel.starts_with(lid_prefix) || channel == blink;
}

bool controls::is_control(std::string_view channel) {
  return is_weight(channel) || channel == gaze_yaw || channel == gaze_pitch || channel == head_yaw ||
         channel == head_pitch || channel == head_roll;
}

std::vector<std::string> channels_of(const Effect& effect) {
  using Names = std::vector<std::string>;
  return std::visit(
      Overloaded{[&](const Emote& emote) {
                   return Names{std::string(controls::emote_prefix) +
                                (emote.emote.empty() ? effect.name : emote.emote)};
                 },
                 [](const Look&) {
                   return Names{std::string(controls::gaze_yaw), std::string(controls::gaze_pitch)};
                 },
                 [](const Haptic& haptic) {
                   return Names{haptics::level_channel_of(haptic.actuator),
                                haptics::sharpness_channel_of(haptic.actuator)};
                 },
                 [](const auto& shape) { return shape.channels; }},
      effect.shape);
}

}  // namespace troupe
