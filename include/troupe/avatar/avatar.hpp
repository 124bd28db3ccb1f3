#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "troupe/base/geometry.hpp"
#include "troupe/character/sheet.hpp"

// What can be moved in a glTF or VRM model, without its geometry. Indexes are the file's own.

namespace troupe {

/// A morph target.
struct AvatarShape {
  std::string name;  ///< Not empty, and unique in its node. Other nodes may have a shape of the same name.
  float rest = 0;
  float min = 0;  ///< With `max`: 0 to 1, widened to what the file's own weights and animations reach.
  float max = 1;
};

struct AvatarNode {
  std::string name;                   ///< Not empty, and unique.
  std::optional<std::size_t> parent;  ///< It may come later in the list. There are no cycles.
  Transform rest;
  std::vector<AvatarShape> shapes;
  bool has_mesh = false;
  bool is_joint = false;
};

/// The values of a material that a performance can change.
struct Finish {
  std::array<float, 4> colour{1, 1, 1, 1};  ///< Linear red, green and blue, and opacity.
  Vec3 emission;
  Vec2 uv_offset;
  Vec2 uv_scale{1, 1};
  std::optional<std::size_t> texture;  ///< The base colour's.

  bool operator==(const Finish&) const = default;
};

struct AvatarMaterial {
  std::string name;  ///< Not empty, and unique.
  Finish finish;
};

/// In VRM 1.0's terms, whichever version the file has.
struct VrmExpression {
  struct ShapeBind {
    std::size_t node = 0;
    std::size_t shape = 0;
    float weight = 1;
  };
  struct ColourBind {
    std::size_t material = 0;
    bool emission = false;  ///< Otherwise the base colour.
    std::array<float, 4> target{};
  };
  struct UvBind {
    std::size_t material = 0;
    Vec2 offset;
    Vec2 scale{1, 1};
  };

  std::string name;  ///< Not empty, and unique: "happy", "aa", "blinkLeft", or a custom name.
  bool preset = false;
  bool binary = false;
  Mixture::Override override_mouth = Mixture::Override::none;
  Mixture::Override override_blink = Mixture::Override::none;
  Mixture::Override override_look = Mixture::Override::none;
  std::vector<ShapeBind> shapes;
  std::vector<ColourBind> colours;
  std::vector<UvBind> uvs;
};

struct VrmLookAt {
  struct Range {
    float input_deg = 90;
    float output = 10;  ///< Degrees for bones, a weight for expressions.
  };

  bool by_bones = true;
  Vec3 offset_from_head;
  Range inner;
  Range outer;
  Range down;
  Range up;
};

struct Vrm {
  int version = 1;                           ///< 0 faces −z; 1 faces +z.
  std::map<std::string, std::size_t> bones;  ///< From VRM 1.0's humanoid names to nodes.
  std::vector<VrmExpression> expressions;
  std::optional<VrmLookAt> look_at;
};

struct Avatar {
  std::vector<AvatarNode> nodes;
  std::vector<AvatarMaterial> materials;
  std::vector<std::string> textures;  ///< Their names: not empty, and unique.
  std::optional<Vrm> vrm;
};

/// An avatar at one moment, in the file's own terms.
struct AvatarPose {
  std::vector<Transform> nodes;            ///< Each within its parent.
  std::vector<std::vector<float>> shapes;  ///< By node.
  std::vector<Finish> finishes;            ///< By material.
  std::vector<std::size_t> materials;      ///< The one that is shown in place of each.
};

}  // namespace troupe
