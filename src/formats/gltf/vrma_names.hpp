#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "character/channel_names.hpp"
#include "score/controls.hpp"

// What a VRM and its animations call things.

namespace troupe::gltf::vrma {

inline constexpr std::string_view extension = "VRMC_vrm_animation";

struct Preset {
  std::string_view name;
  std::string_view old_name;  ///< In VRM 0.x, where letter case varies.
  std::string_view control;   ///< Empty for those that only the gaze may drive.
};

inline constexpr std::array presets{
    Preset{"happy", "Joy", "emote.happy"},
    Preset{"angry", "Angry", "emote.angry"},
    Preset{"sad", "Sorrow", "emote.sad"},
    Preset{"relaxed", "Fun", "emote.relaxed"},
    Preset{"surprised", "Surprised", "emote.surprised"},
    Preset{"neutral", "Neutral", "emote.neutral"},
    Preset{"aa", "A", "viseme.aa"},
    Preset{"ih", "I", "viseme.ih"},
    Preset{"ou", "U", "viseme.ou"},
    Preset{"ee", "E", "viseme.E"},
    Preset{"oh", "O", "viseme.oh"},
    Preset{"blink", "Blink", "blink"},
    Preset{"blinkLeft", "Blink_L", "blink.left"},
    Preset{"blinkRight", "Blink_R", "blink.right"},
    Preset{"lookUp", "LookUp", ""},
    Preset{"lookDown", "LookDown", ""},
    Preset{"lookLeft", "LookLeft", ""},
    Preset{"lookRight", "LookRight", ""},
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

/// Version 1.0 moved each thumb name one joint towards the tip.
inline std::string modern_bone_name(std::string_view old) {
  for (const std::string side : {"left", "right"}) {
    if (old == side + "ThumbProximal") return side + "ThumbMetacarpal";
    if (old == side + "ThumbIntermediate") return side + "ThumbProximal";
  }
  return std::string(old);
}

inline std::string old_bone_name(std::string_view modern) {
  for (const char* old :
       {"leftThumbProximal", "leftThumbIntermediate", "rightThumbProximal", "rightThumbIntermediate"})
    if (modern_bone_name(old) == modern) return old;
  return std::string(modern);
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
