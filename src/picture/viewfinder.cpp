#include "picture/viewfinder.hpp"

#include <algorithm>
#include <cmath>

#include "avatar/node_tree.hpp"

namespace troupe::picture {
namespace {

// The tangent of half the angle across the picture's shorter side. A long lens is kind to faces.
constexpr float half_view = 0.17F;

float longest_side(const Box& box) {
  const Vec3 size = box.size();
  return box.is_empty() ? 0 : std::max({size.x, size.y, size.z});
}

Box box_round_all(const PosedFigure& posed) {
  Box box;
  for (const Mesh& mesh : posed.model().meshes) {
    for (const Vec3 point : mesh.positions) box.add(point);
  }
  return box;
}

Box box_round_morphs(const PosedFigure& posed) {
  Box box;
  for (std::size_t i = 0; i < posed.instances().size(); ++i) {
    const std::vector<Vec3>& points = posed.model().meshes[i].positions;
    for (const auto& shape : posed.figure().pieces[posed.instances()[i].piece].shapes) {
      for (const Figure::Move& move : shape) {
        if (move.vertex < points.size() && move.position != Vec3{}) box.add(points[move.vertex]);
      }
    }
  }
  return box;
}

/// The vertices that mostly follow `head`, or what hangs from it.
std::vector<Vec3> points_of_head(const PosedFigure& posed, std::size_t head) {
  std::vector<bool> is_head(posed.avatar().nodes.size());
  is_head[head] = true;
  for (const std::size_t node : NodeTree(posed.avatar().nodes).below(head)) is_head[node] = true;

  std::vector<Vec3> found;
  for (std::size_t i = 0; i < posed.instances().size(); ++i) {
    const Figure::Instance& instance = posed.instances()[i];
    const std::vector<Vec3>& points = posed.model().meshes[i].positions;
    const std::vector<Figure::Influence>& influences = posed.figure().pieces[instance.piece].influences;
    const bool is_skinned = instance.skin && !influences.empty();
    std::vector<float> votes(points.size(), !is_skinned && is_head[instance.node] ? 1 : 0);
    for (const auto& [vertex, joint, weight] :
         is_skinned ? std::span(influences) : std::span<const Figure::Influence>()) {
      const std::vector<Figure::Joint>& joints = posed.figure().skins[*instance.skin];
      if (vertex >= votes.size() || joint >= joints.size()) continue;
      votes[vertex] += joints[joint].node < is_head.size() && is_head[joints[joint].node] ? weight : -weight;
    }
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
      if (votes[vertex] > 0) found.push_back(points[vertex]);
    }
  }
  return found;
}

/// From chin to crown, without all of long hair or a tall hat.
Box box_round_head(const PosedFigure& posed, const Skeleton& skeleton, std::size_t head) {
  const std::vector<Vec3> points = points_of_head(posed, head);
  const Vec3 pivot = posed.position(head);
  Box all;
  for (const Vec3 point : points) all.add(point);
  const float rise = all.most.y - pivot.y;
  if (!skeleton.is_humanoid() || !(rise > 0)) return all;

  float chin = pivot.y;
  for (const Vec3 point : points) {
    const Vec3 offset = (point - pivot) * (1 / rise);
    if (offset.z > 0.1F && std::abs(offset.x) < 0.1F && offset.y > -0.4F) chin = std::min(chin, point.y);
  }
  float crown = all.most.y;
  if (skeleton.find("leftEye") != nullptr) {
    constexpr float most_brows_to_a_face = 2.8F;
    const float eyes = skeleton.eye_position().y;
    crown = within(eyes + (eyes - chin) * most_brows_to_a_face, pivot.y + 0.6F * rise, crown);
  }
  Box box;
  const float reach = 0.7F * (crown - chin);
  for (const Vec3 point : points) {
    if (point.y < chin) continue;
    const float across = std::min(std::abs(point.x - pivot.x), reach);
    for (const float side : {-across, across}) box.add({pivot.x + side, std::min(point.y, crown), point.z});
  }
  return box;
}

/// Towards the camera. From dead ahead, little would show of what is long, like a fox, or flat.
Vec3 best_side(const Box& box) {
  const Vec3 size = box.size();
  const bool is_long = size.z > 1.5F * std::max(size.x, size.y);
  const bool is_flat = size.y < 0.3F * size.z && size.y < 0.3F * size.x;
  if (is_flat) return normalised(Vec3{0, 0.8F, 1});
  return is_long ? normalised(Vec3{1.3F, 0.3F, 1}) : Vec3{0, 0, 1};
}

/// The nearest camera for which `box` takes up no more than `fill` of the picture's width and height.
Camera fitted(const Box& box, Vec3 back, float fill, const PortraitOptions& options) {
  const auto shorter = static_cast<float>(std::min(options.width, options.height));
  const Vec2 view =
      Vec2{static_cast<float>(options.width), static_cast<float>(options.height)} * (half_view / shorter);
  const Vec3 right = normalised(cross({0, 1, 0}, back));
  const Vec3 up = cross(back, right);
  const auto reach = [&](Vec3 axis, float tangent) {
    const auto along = [&](Vec3 a) {
      return dot(box.size(), {std::abs(a.x), std::abs(a.y), std::abs(a.z)}) / 2;
    };
    return std::max(along(back + axis * (1 / (tangent * fill))), along(back - axis * (1 / (tangent * fill))));
  };
  const float distance = std::max(reach(right, view.x), reach(up, view.y));
  return {.position = box.centre() + back * distance,
          .target = box.centre(),
          .field_of_view_deg = static_cast<float>(2 * maths::degrees(maths::atan2(view.y, 1))),
          .near_distance = distance / 20};
}

/// A face is judged by its front. It sits a little above the middle, which leaves room for the shoulders.
Camera fitted_to_face(Box face, float fill, const PortraitOptions& options) {
  const Vec3 size = face.size();
  face.least.z = face.most.z = face.most.z - 0.3F * std::min(size.y, size.z);
  face.least.y -= 0.1F * size.y;
  return fitted(face, {0, 0, 1}, fill, options);
}

}  // namespace

void Box::add(Vec3 point) {
  if (!is_finite(point)) return;
  least = {std::min(least.x, point.x), std::min(least.y, point.y), std::min(least.z, point.z)};
  most = {std::max(most.x, point.x), std::max(most.y, point.y), std::max(most.z, point.z)};
}

Viewfinder::Viewfinder(const PosedFigure& figure, const Skeleton& skeleton, const PortraitOptions& options)
    : whole_(box_round_all(figure)) {
  if (whole_.is_empty()) return;
  const auto follow = [&](const Skeleton::Bone* bone, float slack) {
    if (bone == nullptr) return;
    followed_ = bone->node;
    followed_rest_ = figure.position(bone->node);
    slack_ = slack;
  };
  if (options.framing == Framing::face) {
    constexpr float least_share = 0.02F;  // Anything smaller is a stray part, and no face.
    const float whole = longest_side(whole_);
    const Skeleton::Bone* bone = skeleton.find("head");
    const Box head = bone != nullptr ? box_round_head(figure, skeleton, bone->node) : Box{};
    if (longest_side(head) > least_share * whole) {
      camera_ = fitted_to_face(head, 0.8F, options);
      follow(bone, 0.12F * head.size().y);
      return;
    }
    const Box morphs = box_round_morphs(figure);
    if (const float size = longest_side(morphs); size > least_share * whole && size < 0.45F * whole) {
      camera_ = fitted_to_face(morphs, 0.55F, options);
      return;
    }
  }
  camera_ = fitted(whole_, skeleton.is_humanoid() ? Vec3{0, 0, 1} : best_side(whole_), 0.88F, options);
  follow(skeleton.find("hips"), 0.15F * longest_side(whole_));
}

Camera Viewfinder::camera(const PosedFigure& figure) const {
  if (!followed_) return camera_;
  const Vec3 strayed = figure.position(*followed_) - followed_rest_;
  const Vec3 shown = strayed * (slack_ / std::sqrt(slack_ * slack_ + dot(strayed, strayed)));
  if (!is_finite(shown)) return camera_;
  Camera camera = camera_;
  camera.position += strayed - shown;
  camera.target += strayed - shown;
  return camera;
}

}  // namespace troupe::picture
