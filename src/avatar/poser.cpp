#include "troupe/avatar/poser.hpp"

#include <algorithm>
#include <limits>

#include "avatar/avatar_channels.hpp"
#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "character/channel_names.hpp"

namespace troupe {
namespace {

using Values = std::span<const float>;

/// Where a frame holds the parts of one value, for those that the body has.
class Source {
 public:
  Source(const Body& body, const std::string& name) { indexes_[0] = body.find(name).value_or(absent); }

  Source(const Body& body, const std::string& stem, std::string_view letters) {
    const auto names = channel_names::parts_of(stem, letters);
    for (std::size_t i = 0; i < names.size(); ++i) indexes_[i] = body.find(names[i]).value_or(absent);
  }

  [[nodiscard]] bool exists() const { return *std::min_element(indexes_.begin(), indexes_.end()) != absent; }

  [[nodiscard]] float read(Values values, float rest, std::size_t part = 0) const {
    return indexes_[part] < values.size() ? values[indexes_[part]] : rest;
  }
  [[nodiscard]] Vec2 read(Values values, Vec2 rest) const {
    return {read(values, rest.x), read(values, rest.y, 1)};
  }
  [[nodiscard]] Vec3 read(Values values, Vec3 rest) const {
    return {read(values, rest.x), read(values, rest.y, 1), read(values, rest.z, 2)};
  }
  [[nodiscard]] Quaternion read(Values values, Quaternion rest) const {
    return {read(values, rest.x), read(values, rest.y, 1), read(values, rest.z, 2), read(values, rest.w, 3)};
  }

  /// Empty if the value is none of `count` choices.
  [[nodiscard]] std::optional<std::size_t> choice(Values values, std::size_t count) const {
    const float value = read(values, -1.0F) + 0.5F;
    if (value >= 0 && value < static_cast<float>(count)) return static_cast<std::size_t>(value);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t absent = std::numeric_limits<std::size_t>::max();

  std::array<std::size_t, 4> indexes_{absent, absent, absent, absent};
};

struct ShapeDrive {
  std::size_t node;
  std::size_t shape;
  float shared_rest;
  Source shared;
  Source own;
};

struct NodeDrive {
  std::size_t node;
  Source position;
  Source rotation;
  Source scale;
};

struct BoneDrive {
  Skeleton::Bone bone;
  Source own;
  /// The bones that the avatar lacks and this one turns for, from the hips outwards.
  std::vector<Source> above;
  std::vector<Source> below;
};

struct MaterialDrive {
  Source colour;
  Source emission;
  Source uv_offset;
  Source uv_scale;
  Source texture;
  Source material;
};

std::vector<ShapeDrive> shape_drives(const Avatar& avatar, const Body& body) {
  const auto rests = shared_shape_rests(avatar);
  std::vector<ShapeDrive> drives;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    for (std::size_t shape = 0; shape < avatar.nodes[node].shapes.size(); ++shape) {
      const std::string& name = avatar.nodes[node].shapes[shape].name;
      drives.push_back({node, shape, rests.at(name), Source(body, channel_names::shape(name)),
                        Source(body, channel_names::shape_on(name, avatar.nodes[node].name))});
    }
  }
  return drives;
}

std::vector<NodeDrive> node_drives(const Avatar& avatar, const Body& body) {
  std::vector<NodeDrive> drives;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    const auto source = [&](std::string_view property, std::string_view letters) {
      return Source(body, channel_names::node(avatar.nodes[node].name, property), letters);
    };
    const NodeDrive drive{node, source("position", "xyz"), source("rotation", "xyzw"),
                          source("scale", "xyz")};
    if (drive.position.exists() || drive.rotation.exists() || drive.scale.exists()) drives.push_back(drive);
  }
  return drives;
}

/// A missing chest bends with the bone that carries it, so that the shoulders still swing round. Any other
/// missing bone turns those that it would carry. Either way, what lies beyond points where it should.
std::vector<BoneDrive> bone_drives(const Skeleton& skeleton, const Body& body) {
  const auto source = [&](std::string_view name) {
    return Source(body, channel_names::bone(name, "rotation"), "xyzw");
  };
  const auto is_chest = [](std::string_view name) { return name == "chest" || name == "upperChest"; };
  std::vector<BoneDrive> drives;
  for (const std::string_view name : humanoid_bone_names()) {
    if (const Skeleton::Bone* bone = skeleton.find(name)) {
      drives.push_back({*bone, source(name), {}, {}});
      if (!skeleton.is_humanoid()) continue;
      auto& above = drives.back().above;
      for (auto at = humanoid_parent(name); !at.empty() && !is_chest(at) && skeleton.find(at) == nullptr;
           at = humanoid_parent(at))
        above.insert(above.begin(), source(at));
    } else if (is_chest(name) && skeleton.is_humanoid()) {
      drives.back().below.push_back(source(name));
    }
  }
  return drives;
}

MaterialDrive material_drive(const std::string& name, const Body& body) {
  return {Source(body, channel_names::material(name, "colour"), "rgba"),
          Source(body, channel_names::material(name, "emission"), "rgb"),
          Source(body, channel_names::material(name, "uv_offset"), "xy"),
          Source(body, channel_names::material(name, "uv_scale"), "xy"),
          Source(body, channel_names::texture_choice(name)),
          Source(body, channel_names::material_choice(name))};
}

AvatarPose rest_pose(const Avatar& avatar) {
  AvatarPose pose;
  for (const AvatarNode& node : avatar.nodes) {
    pose.nodes.push_back(node.rest);
    auto& weights = pose.shapes.emplace_back();
    for (const AvatarShape& shape : node.shapes) weights.push_back(shape.rest);
  }
  for (const AvatarMaterial& material : avatar.materials) {
    pose.materials.push_back(pose.finishes.size());
    pose.finishes.push_back(material.finish);
  }
  return pose;
}

void turn_bone(const BoneDrive& drive, Values channels, Transform& node) {
  Quaternion common;
  for (const Source& source : drive.above) common = common * source.read(channels, Quaternion{});
  common = common * drive.own.read(channels, drive.bone.rest);
  for (const Source& source : drive.below) common = common * source.read(channels, Quaternion{});
  if (common != drive.bone.rest) node.rotation = drive.bone.before * normalised(common) * drive.bone.after;
}

}  // namespace

struct Poser::Data {
  Data(const Avatar& avatar, const Body& body)
      : skeleton(avatar),
        rest(rest_pose(avatar)),
        shapes(shape_drives(avatar, body)),
        nodes(node_drives(avatar, body)),
        bones(bone_drives(skeleton, body)),
        hips(body, channel_names::bone("hips", "position"), "xyz"),
        texture_count(avatar.textures.size()) {
    for (const AvatarMaterial& material : avatar.materials)
      materials.push_back(material_drive(material.name, body));
  }

  Skeleton skeleton;
  AvatarPose rest;
  std::vector<ShapeDrive> shapes;
  std::vector<NodeDrive> nodes;
  std::vector<BoneDrive> bones;
  Source hips;
  std::vector<MaterialDrive> materials;
  std::size_t texture_count;
};

Poser::Poser(const Avatar& avatar, const Body& body) : data_(std::make_shared<Data>(avatar, body)) {}

void Poser::pose(std::span<const float> channels, AvatarPose& pose) const {
  const Data& data = *data_;
  pose = data.rest;

  for (const ShapeDrive& drive : data.shapes) {
    float& weight = pose.shapes[drive.node][drive.shape];
    weight =
        drive.shared.read(channels, drive.shared_rest) + drive.own.read(channels, weight - drive.shared_rest);
  }
  for (const NodeDrive& drive : data.nodes) {
    Transform& node = pose.nodes[drive.node];
    node = {drive.position.read(channels, node.translation), drive.rotation.read(channels, node.rotation),
            drive.scale.read(channels, node.scale)};
  }
  for (const BoneDrive& drive : data.bones) turn_bone(drive, channels, pose.nodes[drive.bone.node]);
  if (data.skeleton.is_humanoid()) {
    Vec3& hips = pose.nodes[data.skeleton.find("hips")->node].translation;
    hips = data.skeleton.own_hips(data.hips.read(channels, data.skeleton.common_hips(hips)));
  }

  for (std::size_t i = 0; i < data.materials.size(); ++i) {
    const MaterialDrive& drive = data.materials[i];
    Finish& finish = pose.finishes[i];
    for (std::size_t part = 0; part < finish.colour.size(); ++part)
      finish.colour[part] = drive.colour.read(channels, finish.colour[part], part);
    finish.emission = drive.emission.read(channels, finish.emission);
    finish.uv_offset = drive.uv_offset.read(channels, finish.uv_offset);
    finish.uv_scale = drive.uv_scale.read(channels, finish.uv_scale);
    if (drive.texture.exists()) finish.texture = drive.texture.choice(channels, data.texture_count);
    pose.materials[i] = drive.material.choice(channels, data.materials.size()).value_or(i);
  }
}

}  // namespace troupe
