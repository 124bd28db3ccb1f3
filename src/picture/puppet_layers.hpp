#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "picture/puppet.hpp"
#include "troupe/base/geometry.hpp"

// How the names of a puppet's files become layers and frames.

namespace troupe::picture {

namespace layer {
/// Back to front.
enum Index : std::size_t {
  background,
  tail,
  body,
  ear_left,
  ear_right,
  head,
  face,
  mouth,
  nose,
  eyes,
  pupils,
  brows,
  hair,
  accent,
  front,
  count
};

inline constexpr std::array<std::string_view, count> names = {
    "background", "tail", "body",   "ear_left", "ear_right", "head",   "face", "mouth",
    "nose",       "eyes", "pupils", "brows",    "hair",      "accent", "front"};
}  // namespace layer

/// One layer's pictures, and the frames through which a sheet names them.
struct LayerPictures {
  struct Frame {
    std::string name;
    std::optional<std::size_t> picture;
    bool drawn = false;  ///< The picture was made for this frame, and does not just stand in.
  };

  std::vector<Image> pictures;
  std::vector<Frame> frames;  ///< The resting one, the other standard ones, then the user's extras.
};

struct PuppetLayers {
  Vec2 canvas;  ///< Every picture but a background has its proportions.
  std::array<LayerPictures, layer::count> layers;
};

[[nodiscard]] Result<PuppetLayers> sort_into_layers(std::vector<NamedImage> own,
                                                    std::vector<NamedImage> built_in, Report& report);

/// A frame that every puppet has. Both lists are names between spaces, the best first.
struct StandardFrame {
  std::string_view name;
  std::string_view nearest;      ///< These stand in for it, before the resting frame does.
  std::string_view other_names;  ///< A file may call it one of these.
};

/// The first is the resting one.
std::span<const StandardFrame> standard_frames(std::size_t layer);

/// The pupils' frames after the resting one run from the puppet's left, through up, all round.
inline constexpr std::size_t pupil_sectors = 8;

}  // namespace troupe::picture
