#include "player/touch_channels.hpp"

#include "score/haptic_rules.hpp"

namespace troupe::haptics {

std::optional<Channel> channel_named(std::string_view name) {
  if (name == gain_channel) return Channel{std::string(name), 1, 0, 1, part::touch};
  if (name == sharpness_channel) return Channel{std::string(name), 0, -1, 1, part::touch};
  for (int actuator = 0; actuator < actuator_count && name.starts_with("haptic."); ++actuator) {
    if (name == level_channel_of(actuator) || name == sharpness_channel_of(actuator))
      return Channel{std::string(name), 0, 0, 1, part::touch};
  }
  return std::nullopt;
}

}  // namespace troupe::haptics
