#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "troupe/score/items.hpp"

// The words that the robot knows. It matches them exactly, letter case included.

namespace troupe::vector {

using Words = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 12> event_names{
    "DEVICE_AUDIO_TRIGGER",   "ENERGY_DRAINCUBE_END",
    "TAPPED_BLOCK",           "LISTENING_BEGIN",
    "TOGGLE_NUMBERS_DISPLAY", "DEAL_CARDS_BEGIN",
    "SWIPE_CARDS_BEGIN",      "DANCE_BEAT_SYNC",
    "CUBE_LIGHT_TOGGLE",      "TTS_BEGIN",
    "CHANGE_EYE_COLOR",       "FLIP_DOWN_BEGIN"};

/// In both lists the first two words are the ones written, and the last is a synonym of the second.
inline constexpr std::array<std::string_view, 3> radius_words{"STRAIGHT", "TURN_IN_PLACE", "POINT_TURN"};
inline constexpr std::array<std::string_view, 3> render_methods{"RGBA", "EyeColor", "CustomHue"};

/// Indexed by `SpriteKey::Ending`.
inline constexpr std::array<std::string_view, 3> sprite_endings{"Clear", "Hold", "Loop"};

/// Indexed by `SpriteKey::layer`.
inline constexpr std::array<std::string_view, 11> layer_names{
    "Procedural_Eyes", "Layer_1", "Layer_2", "Layer_3", "Layer_4", "Layer_5",
    "Layer_6",         "Layer_7", "Layer_8", "Layer_9", "Layer_10"};

inline constexpr std::array<std::string_view, 3> light_names{"Front", "Middle", "Back"};
inline constexpr std::array<std::string_view, 2> side_light_names{"Left", "Right"};
inline constexpr std::array<std::string_view, 2> eye_names{"leftEye", "rightEye"};

/// In the order of the face's channels.
inline constexpr std::array<std::string_view, 6> face_names{"faceAngle",  "faceCenterX", "faceCenterY",
                                                            "faceScaleX", "faceScaleY",  "scanlineOpacity"};

inline constexpr std::size_t cozmo_eye_length = 19;
inline constexpr int last_sound_curve = 8;

/// The boxes are numbered from 1. The robot plays flipbooks in the last.
inline constexpr int sprite_box_count = 40;

std::string sprite_box_name(int number);
bool is_sprite_box_name(std::string_view name);

inline bool is_one_of(std::string_view word, Words words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// In any letter case.
std::optional<std::size_t> index_of(std::string_view word, Words words);

/// Red, green and blue in 0..1, for a name in any letter case.
std::optional<std::array<double, 3>> colour_named(std::string_view name);

/// As the binary loader reads a radius: "12.7" is 12 and "r5" is 0. Empty if `text` has no digit at all.
std::optional<double> leading_integer(std::string_view text);

}  // namespace troupe::vector
