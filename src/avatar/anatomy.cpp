#include <algorithm>
#include <initializer_list>

#include "avatar/avatar_channels.hpp"
#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "character/channel_names.hpp"
#include "troupe/avatar/anatomy.hpp"

namespace troupe {
namespace {

/// Each material's choices list every name, which grows as the square. Past this, none can be switched.
constexpr std::size_t most_choice_bytes = std::size_t{16} << 20;

std::size_t bytes_of(const std::vector<std::string>& names) {
  std::size_t bytes = 0;
  for (const std::string& name : names) bytes += sizeof(std::string) + name.size();
  return bytes;
}

/// One channel for each letter. They are like `pattern`, with its range widened to hold their rests.
void add_parts(std::vector<Channel>& channels, const std::string& stem, std::string_view letters,
               std::initializer_list<float> rests, const Channel& pattern = {}) {
  const float* rest = rests.begin();
  for (std::string& name : channel_names::parts_of(stem, letters)) {
    Channel& channel = channels.emplace_back(pattern);
    channel.name = std::move(name);
    channel.rest = *rest++;
    channel.min = std::min(channel.min, channel.rest);
    channel.max = std::max(channel.max, channel.rest);
  }
}

void add_vector(std::vector<Channel>& channels, const std::string& stem, Vec3 rest) {
  add_parts(channels, stem, "xyz", {rest.x, rest.y, rest.z});
}

void add_rotation(std::vector<Channel>& channels, const std::string& stem, Quaternion rest,
                  Parts part = part::other) {
  add_parts(channels, stem, "xyzw", {rest.x, rest.y, rest.z, rest.w},
            {.min = -1, .max = 1, .part = part, .kind = Channel::Kind::rotation});
}

/// Each node's shapes, with their ranges widened to what a VRM's expressions can add up to.
std::vector<std::vector<AvatarShape>> shapes_within_reach(const Avatar& avatar) {
  std::vector<std::vector<AvatarShape>> shapes;
  for (const AvatarNode& node : avatar.nodes) shapes.push_back(node.shapes);
  if (!avatar.vrm) return shapes;
  std::map<std::pair<std::size_t, std::size_t>, std::pair<float, float>> sums;
  for (const VrmExpression& expression : avatar.vrm->expressions) {
    for (const VrmExpression::ShapeBind& bind : expression.shapes) {
      if (bind.node >= shapes.size() || bind.shape >= shapes[bind.node].size()) continue;
      AvatarShape& shape = shapes[bind.node][bind.shape];
      auto& [down, up] = sums[{bind.node, bind.shape}];
      (bind.weight < 0 ? down : up) += bind.weight;
      shape.min = within(shape.rest + down, -Channel::largest, shape.min);
      shape.max = within(shape.rest + up, shape.max, Channel::largest);
    }
  }
  return shapes;
}

void add_shapes(Anatomy& anatomy, const Avatar& avatar) {
  const auto rests = shared_shape_rests(avatar);
  const auto shapes = shapes_within_reach(avatar);
  std::map<std::string_view, std::size_t> shared;
  for (const auto& of_node : shapes) {
    for (const AvatarShape& shape : of_node) {
      const auto [entry, is_new] = shared.emplace(shape.name, anatomy.channels.size());
      if (is_new)
        anatomy.channels.push_back(
            {channel_names::shape(shape.name), rests.at(shape.name), shape.min, shape.max, part::face});
      Channel& channel = anatomy.channels[entry->second];
      channel.min = std::min({channel.min, shape.min, shape.rest});
      channel.max = std::max({channel.max, shape.max, shape.rest});
    }
  }
  for (std::size_t node = 0; node < shapes.size(); ++node) {
    for (const AvatarShape& shape : shapes[node]) {
      const Channel& channel = anatomy.channels[shared.at(shape.name)];
      const float span = std::min(channel.max - channel.min, Channel::largest);
      anatomy.spare.push_back({channel_names::shape_on(shape.name, avatar.nodes[node].name),
                               shape.rest - channel.rest, -span, span, part::face});
    }
  }
}

Parts part_of(std::string_view bone) {
  if (is_face_bone(bone)) return part::face;
  return is_bust_bone(bone) ? part::head : part::other;
}

void add_bones(Anatomy& anatomy, const Avatar& avatar, const Skeleton& skeleton) {
  if (const Skeleton::Bone* hips = skeleton.find("hips")) {
    add_vector(anatomy.channels, channel_names::bone("hips", "position"),
               skeleton.common_hips(avatar.nodes[hips->node].rest.translation));
  }
  for (const std::string_view name : humanoid_bone_names()) {
    const std::string stem = channel_names::bone(name, "rotation");
    if (const Skeleton::Bone* bone = skeleton.find(name)) {
      add_rotation(anatomy.channels, stem, bone->rest, part_of(name));
    } else if (skeleton.is_humanoid() && !is_face_bone(name)) {
      // The poser folds the trunk's missing bones into their neighbours. Fingers and toes are only accepted.
      const bool is_in_trunk =
          name == "chest" || name == "upperChest" || humanoid_parent(name) == "upperChest";
      add_rotation(is_in_trunk ? anatomy.channels : anatomy.spare, stem, {}, part_of(name));
    }
  }
}

void add_nodes(std::vector<Channel>& spare, const Avatar& avatar, const Skeleton& skeleton) {
  for (std::size_t i = 0; i < avatar.nodes.size(); ++i) {
    const AvatarNode& node = avatar.nodes[i];
    const Skeleton::Bone* bone = skeleton.bone_of(i);
    if (bone == nullptr || bone->name != "hips")
      add_vector(spare, channel_names::node(node.name, "position"), node.rest.translation);
    if (bone == nullptr)
      add_rotation(spare, channel_names::node(node.name, "rotation"), normalised(node.rest.rotation));
    add_vector(spare, channel_names::node(node.name, "scale"), node.rest.scale);
  }
}

void add_choice(std::vector<Channel>& spare, std::string name, std::optional<std::size_t> rest,
                const std::vector<std::string>& choices) {
  if (choices.empty()) return;
  spare.push_back({.name = std::move(name),
                   .rest = rest ? static_cast<float>(*rest) : -1,
                   .min = -1,
                   .max = static_cast<float>(choices.size() - 1),
                   .kind = Channel::Kind::choice,
                   .choices = choices});
}

void add_materials(std::vector<Channel>& spare, const Avatar& avatar) {
  std::vector<std::string> names;
  for (const AvatarMaterial& material : avatar.materials) names.push_back(material.name);
  const bool can_switch = names.size() * (bytes_of(names) + bytes_of(avatar.textures)) <= most_choice_bytes;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto& [colour, emission, uv_offset, uv_scale, texture] = avatar.materials[i].finish;
    add_parts(spare, channel_names::material(names[i], "colour"), "rgba",
              {colour[0], colour[1], colour[2], colour[3]}, {.min = 0, .max = 1});
    add_parts(spare, channel_names::material(names[i], "emission"), "rgb",
              {emission.x, emission.y, emission.z}, {.min = 0});
    add_parts(spare, channel_names::material(names[i], "uv_offset"), "xy", {uv_offset.x, uv_offset.y});
    add_parts(spare, channel_names::material(names[i], "uv_scale"), "xy", {uv_scale.x, uv_scale.y});
    if (!can_switch) continue;
    add_choice(spare, channel_names::material_choice(names[i]), i, names);
    add_choice(spare, channel_names::texture_choice(names[i]), texture, avatar.textures);
  }
}

}  // namespace

Anatomy anatomy_of(const Avatar& avatar) {
  const Skeleton skeleton(avatar);
  Anatomy anatomy;
  add_shapes(anatomy, avatar);
  add_bones(anatomy, avatar, skeleton);
  add_nodes(anatomy.spare, avatar, skeleton);
  add_materials(anatomy.spare, avatar);
  return anatomy;
}

}  // namespace troupe
