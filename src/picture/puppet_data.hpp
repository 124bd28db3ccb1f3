#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "picture/puppet_cutout.hpp"
#include "picture/puppet_layers.hpp"

namespace troupe {
namespace picture {

/// The puppet's continuous channels. docs/puppet.md says what each does.
namespace lever {
enum Index : std::size_t {
  turn,
  nod,
  tilt,
  stretch,
  jaw,
  corners,
  look_x,
  look_y,
  lid_left,
  lid_right,
  brows,
  ears,
  tail,
  breath,
  count
};

struct Spec {
  std::string_view name;
  float min = -1;
  float max = 1;
  Parts part = part::face;
};

inline constexpr std::array<Spec, count> specs = {{
    {"puppet.turn", -1, 1, part::head},
    {"puppet.nod", -1, 1, part::head},
    {"puppet.tilt", -30, 30, part::head},
    {"puppet.stretch", -1, 1, part::head},
    {"puppet.jaw", 0, 1},
    {"puppet.corners"},
    {"puppet.look_x", -1, 1, part::gaze},
    {"puppet.look_y", -1, 1, part::gaze},
    {"puppet.lid_left", 0, 1, part::lids},
    {"puppet.lid_right", 0, 1, part::lids},
    {"puppet.brows"},
    {"puppet.ears"},
    {"puppet.tail", -1, 1, part::other},
    {"puppet.breath", -1, 1, part::other},
}};
}  // namespace lever

struct PuppetLayer {
  std::string channel;
  std::vector<Cutout> pictures;
  std::vector<LayerPictures::Frame> frames;

  /// Round the resting picture, if that shows anything.
  [[nodiscard]] std::optional<Rectangle> bounds() const {
    const auto picture = frames[0].picture;
    return picture && !pictures[*picture].empty() ? std::optional(pictures[*picture].bounds()) : std::nullopt;
  }

  [[nodiscard]] std::optional<std::size_t> find(std::string_view frame) const {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (frames[i].name == frame) return i;
    }
    return std::nullopt;
  }
};

/// For each picture of the eyes, where the pupils show through. Empty if the pupils do not lie on the eyes.
std::vector<Cutout> whites_of(const LayerPictures& eyes, const LayerPictures& pupils, float canvas_width);

}  // namespace picture

struct Puppet::Data {
  Vec2 canvas;
  std::array<picture::PuppetLayer, picture::layer::count> layers;
  std::vector<picture::Cutout> whites;
  std::vector<Vec2> background_sizes;  ///< One for each of that layer's pictures.
};

}  // namespace troupe
