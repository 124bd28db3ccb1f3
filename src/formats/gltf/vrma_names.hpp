#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "character/channel_names.hpp"
#include "score/controls.hpp"

// What a VRM animation calls things.

namespace troupe::gltf::vrma {

inline constexpr std::string_view extension = "VRMC_vrm_animation";

struct Preset {
  std::string_view name;
  std::string_view control;  ///< Empty for those that only the gaze may drive.
};

inline constexpr std::array presets{
    Preset{"happy", "emote.happy"},
    Preset{"angry", "emote.angry"},
    Preset{"sad", "emote.sad"},
    Preset{"relaxed", "emote.relaxed"},
    Preset{"surprised", "emote.surprised"},
    Preset{"neutral", "emote.neutral"},
    Preset{"aa", "viseme.aa"},
    Preset{"ih", "viseme.ih"},
    Preset{"ou", "viseme.ou"},
    Preset{"ee", "viseme.E"},
    Preset{"oh", "viseme.oh"},
    Preset{"blink", "blink"},
    Preset{"blinkLeft", "blink.left"},
    Preset{"blinkRight", "blink.right"},
    Preset{"lookUp", ""},
    Preset{"lookDown", ""},
    Preset{"lookLeft", ""},
    Preset{"lookRight", ""},
};

/// Null for a custom expression.
inline const Preset* find_preset(std::string_view expression) {
  const auto* found = std::find_if(presets.begin(), presets.end(),
                                   [&](const Preset& preset) { return preset.name == expression; });
  return found == presets.end() ? nullptr : found;
}

inline bool follows_gaze(std::string_view expression) {
  const Preset* preset = find_preset(expression);
  return preset != nullptr && preset->control.empty();
}

inline bool is_eye(std::string_view bone) {
  return bone == "leftEye" || bone == "rightEye";
}

/// The channel through which a score asks any character for this expression.
inline std::string control_of(std::string_view expression) {
  const Preset* preset = find_preset(expression);
  if (preset == nullptr) return std::string(controls::emote_prefix).append(expression);
  return preset->control.empty() ? channel_names::expression(expression) : std::string(preset->control);
}

/// The expression that a control, or an expression's own channel, stands for.
inline std::optional<std::string> expression_of(std::string_view channel) {
  for (const Preset& preset : presets) {
    if (preset.control == channel) return std::string(preset.name);
  }
  const std::string own_prefix = channel_names::expression("");
  for (const std::string_view prefix : {controls::emote_prefix, std::string_view(own_prefix)}) {
    if (channel.starts_with(prefix) && channel != prefix) return std::string(channel.substr(prefix.size()));
  }
  return std::nullopt;
}

}  // namespace troupe::gltf::vrma
