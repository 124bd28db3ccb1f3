#include "picture/posed_figure.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "avatar/node_tree.hpp"

namespace troupe::picture {
namespace {

Affine affine_of(const std::array<float, 16>& m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Affine scaled(const Affine& a, float n) {
  return {a.x * n, a.y * n, a.z * n, a.origin * n};
}

Affine sum_of(const Affine& a, const Affine& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.origin + b.origin};
}

template <class Value>
const Value& item_or(const std::vector<Value>& list, std::size_t index, const Value& fallback) {
  return index < list.size() ? list[index] : fallback;
}

}  // namespace

PosedFigure::PosedFigure(std::shared_ptr<const Figure> figure, Avatar avatar, Quaternion facing)
    : figure_(std::move(figure)),
      avatar_(std::move(avatar)),
      facing_(Affine::of({.rotation = facing})),
      order_(avatar_.nodes.size()),
      places_(avatar_.nodes.size()),
      joints_(figure_->skins.size()) {
  const NodeTree tree(avatar_.nodes);
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  std::stable_sort(order_.begin(), order_.end(),
                   [&](std::size_t a, std::size_t b) { return tree[a].depth < tree[b].depth; });

  model_.textures = figure_->textures;
  Node& root = model_.nodes.emplace_back();
  for (Figure::Instance instance : figure_->instances) {
    if (instance.node >= avatar_.nodes.size() || instance.piece >= figure_->pieces.size()) continue;
    if (instance.skin >= figure_->skins.size()) instance.skin.reset();
    root.parts.push_back({instances_.size(), instances_.size()});
    instances_.push_back(instance);
    model_.meshes.push_back(figure_->pieces[instance.piece].mesh);
  }
  model_.materials.resize(instances_.size());
  pose({});
}

void PosedFigure::pose(const AvatarPose& pose) {
  place_nodes(pose);
  for (std::size_t i = 0; i < instances_.size(); ++i) {
    Mesh& mesh = model_.meshes[i];
    morph(instances_[i], pose, mesh);
    skin(instances_[i], mesh);
    paint(figure_->pieces[instances_[i].piece], pose, mesh, model_.materials[i]);
  }
}

void PosedFigure::place_nodes(const AvatarPose& pose) {
  for (const std::size_t index : order_) {
    const AvatarNode& node = avatar_.nodes[index];
    const Affine& above = item_or(places_, node.parent.value_or(places_.size()), facing_);
    places_[index] = above * Affine::of(item_or(pose.nodes, index, node.rest));
  }
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    joints_[i].clear();
    for (const Figure::Joint& joint : figure_->skins[i]) {
      joints_[i].push_back(item_or(places_, joint.node, facing_) * affine_of(joint.inverse_bind));
    }
  }
}

void PosedFigure::morph(const Figure::Instance& instance, const AvatarPose& pose, Mesh& mesh) const {
  const Figure::Piece& piece = figure_->pieces[instance.piece];
  mesh.positions = piece.mesh.positions;
  mesh.normals = piece.mesh.normals;
  const std::vector<AvatarShape>& shapes = avatar_.nodes[instance.node].shapes;
  const std::vector<float> none;
  const std::vector<float>& weights = item_or(pose.shapes, instance.node, none);
  for (std::size_t i = 0; i < std::min(shapes.size(), piece.shapes.size()); ++i) {
    const float weight = item_or(weights, i, shapes[i].rest);
    if (weight == 0 || !std::isfinite(weight)) continue;
    for (const Figure::Move& move : piece.shapes[i]) {
      if (move.vertex < mesh.positions.size()) mesh.positions[move.vertex] += move.position * weight;
      if (move.vertex < mesh.normals.size()) mesh.normals[move.vertex] += move.normal * weight;
    }
  }
}

[[gnu::flatten]] void PosedFigure::skin(const Figure::Instance& instance, Mesh& mesh) {
  const Figure::Piece& piece = figure_->pieces[instance.piece];
  blends_.assign(mesh.positions.size(), {});
  if (instance.skin) {
    const std::vector<Affine>& joints = joints_[*instance.skin];
    for (const auto& [vertex, joint, weight] : piece.influences) {
      if (vertex >= blends_.size() || joint >= joints.size()) continue;
      Blend& blend = blends_[vertex];
      blend = {sum_of(blend.sum, scaled(joints[joint], weight)), blend.weight + weight};
    }
  }
  std::size_t mirrored = 0;
  for (std::size_t i = 0; i < blends_.size(); ++i) {
    const Blend& blend = blends_[i];
    const Affine place = blend.weight > 0 ? scaled(blend.sum, 1 / blend.weight) : places_[instance.node];
    mesh.positions[i] = place.point(mesh.positions[i]);
    if (i < mesh.normals.size()) mesh.normals[i] = place.for_normals().direction(mesh.normals[i]);
    mirrored += place.mirrors() ? 1 : 0;
  }
  // A mirror image is inside out until its corners run the other way.
  mesh.indices = piece.mesh.indices;
  if (mirrored * 2 <= blends_.size()) return;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

void PosedFigure::paint(const Figure::Piece& piece, const AvatarPose& pose, Mesh& mesh,
                        Material& material) const {
  const std::size_t own = piece.material.value_or(SIZE_MAX);
  const std::size_t shown = item_or(pose.materials, own, own);
  const Figure::Coat plain;
  const Figure::Coat& coat = item_or(figure_->materials, shown, plain);
  const Finish rest = shown < avatar_.materials.size() ? avatar_.materials[shown].finish : Finish{};
  const Finish& finish = item_or(pose.finishes, shown, rest);

  material = coat.material;
  material.colour = {finish.colour[0], finish.colour[1], finish.colour[2]};
  material.opacity = finish.colour[3] * coat.opacity_scale;
  material.emission = finish.emission * coat.emission_scale;
  material.texture = finish.texture;

  const Vec2 turned = bearing(coat.uv_rotation);
  const Vec2 across = Vec2{turned.x, -turned.y} * finish.uv_scale.x;
  const Vec2 down = Vec2{turned.y, turned.x} * finish.uv_scale.y;
  for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
    mesh.uvs[i] = across * piece.mesh.uvs[i].x + down * piece.mesh.uvs[i].y + finish.uv_offset;
  }
}

}  // namespace troupe::picture
