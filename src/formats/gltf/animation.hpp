#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"

// What the import and the export of animations agree on.

namespace troupe::gltf {

/// How far keys may stray from what they stand for, at any time.
namespace error {
inline constexpr float weight = 0.004F;  ///< A colour's too.
inline constexpr float turn_deg = 0.1F;
inline constexpr float share = 0.001F;  ///< Of a scale, a texture's side or the avatar's size.

/// For a note: "0.004 in a weight, ...".
std::string in_words();
}  // namespace error

/// For each node, how far each coordinate of its translation may stray. An avatar's size is how far its nodes
/// reach from the first, or else one unit.
std::vector<float> translation_errors(const Avatar& avatar);
float scale_error(const Transform& rest);

/// One for each of the file's animations: not empty, and unique.
std::vector<std::string> animation_names(const Json& document);

inline constexpr std::string_view pointer_extension = "KHR_animation_pointer";

/// A part of a `Finish` that an animation can point to.
struct MaterialValue {
  std::string_view property;  ///< As in a channel's name, as are the letters.
  std::string_view letters;
  std::string_view pointer;  ///< From the material.
  bool is_colour = false;

  [[nodiscard]] float error() const { return is_colour ? error::weight : error::share; }
};

inline constexpr std::array material_values{
    MaterialValue{"colour", "rgba", "/pbrMetallicRoughness/baseColorFactor", true},
    MaterialValue{"emission", "rgb", "/emissiveFactor", true},
    MaterialValue{"uv_offset", "xy",
                  "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"},
    MaterialValue{"uv_scale", "xy",
                  "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/scale"},
};

enum class Path { translation, rotation, scale, weights, pointer };

/// As a file spells all but the last.
inline constexpr std::array<std::string_view, 4> node_paths{"translation", "rotation", "scale", "weights"};

/// What one of an animation's channels moves.
struct Target {
  Path path = Path::translation;
  std::size_t index = 0;                 ///< A node's; for a pointer, a material's.
  const MaterialValue* value = nullptr;  ///< For a pointer, one of `material_values`.
};

}  // namespace troupe::gltf
