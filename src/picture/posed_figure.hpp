#pragma once

#include <memory>
#include <vector>

#include "base/vectors.hpp"
#include "picture/figure.hpp"
#include "troupe/avatar/avatar.hpp"

namespace troupe::picture {

/// Morphs and skins a figure into a model that a `Renderer` can draw.
class PosedFigure {
 public:
  /// Starts at rest. `facing` turns the whole figure.
  PosedFigure(std::shared_ptr<const Figure> figure, Avatar avatar, Quaternion facing);

  void pose(const AvatarPose& pose);

  [[nodiscard]] const Figure& figure() const { return *figure_; }
  [[nodiscard]] const Avatar& avatar() const { return avatar_; }

  /// The figure's instances that are in range. Each has the model's mesh and material of the same index.
  [[nodiscard]] const std::vector<Figure::Instance>& instances() const { return instances_; }
  /// The caller may append to its lists.
  [[nodiscard]] Model& model() { return model_; }
  [[nodiscard]] const Model& model() const { return model_; }

  [[nodiscard]] Vec3 position(std::size_t node) const { return places_[node].origin; }

 private:
  /// A weighted sum of joints' matrices.
  struct Blend {
    Affine sum{{}, {}, {}, {}};
    float weight = 0;
  };

  void place_nodes(const AvatarPose& pose);
  void morph(const Figure::Instance& instance, const AvatarPose& pose, Mesh& mesh) const;
  void skin(const Figure::Instance& instance, Mesh& mesh);
  void paint(const Figure::Piece& piece, const AvatarPose& pose, Mesh& mesh, Material& material) const;

  std::shared_ptr<const Figure> figure_;
  Avatar avatar_;
  Affine facing_;
  std::vector<std::size_t> order_;  // Parents first.
  std::vector<Figure::Instance> instances_;
  Model model_;
  std::vector<Affine> places_;               // By node.
  std::vector<std::vector<Affine>> joints_;  // By skin.
  std::vector<Blend> blends_;                // By vertex of the mesh in hand.
};

}  // namespace troupe::picture
