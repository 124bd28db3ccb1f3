#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "troupe.h"
#include "troupe/avatar/poser.hpp"
#include "troupe/character/character.hpp"

namespace troupe::c {

/// An avatar's pose, as lists of what a host must write.
class Posing {
 public:
  explicit Posing(std::shared_ptr<const Avatar> avatar) : avatar_(std::move(avatar)) {}

  /// `character` is the same each time, but that its body may grow.
  void update(const Character& character, std::span<const float> channels);

  [[nodiscard]] const std::vector<troupe_node_pose>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<troupe_morph_pose>& morphs() const { return morphs_; }
  [[nodiscard]] const std::vector<troupe_material_pose>& materials() const { return materials_; }
  [[nodiscard]] const std::vector<float>& expressions() const { return expressions_; }

 private:
  void suit(const Character& character);
  void list_nodes();
  void list_morphs();
  void list_materials();

  std::shared_ptr<const Avatar> avatar_;
  std::optional<Poser> poser_;
  std::size_t channel_count_ = 0;  // Of the body that `poser_` is for.
  std::vector<std::size_t> expression_channels_;
  AvatarPose rest_;
  AvatarPose before_;
  AvatarPose now_;

  std::vector<troupe_node_pose> nodes_;
  std::vector<troupe_morph_pose> morphs_;
  std::vector<troupe_material_pose> materials_;
  std::vector<float> expressions_;
};

}  // namespace troupe::c
