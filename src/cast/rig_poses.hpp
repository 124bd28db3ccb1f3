#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "avatar/skeleton.hpp"
#include "cast/rig_names.hpp"
#include "cast/rig_shapes.hpp"

// The presets of assets/presets, applied to one avatar. docs/rigging.md describes their files.

namespace troupe::rigging {

/// What an avatar moves for something such as "viseme aa" or "jaw open".
struct Pose {
  std::map<std::string, double> weights;  ///< By channel.
  std::map<std::string, Vec3> turns_deg;  ///< By bone.
  std::set<std::size_t> presets;          ///< Those that named its parts.

  void add(const Pose& other, double amount);
};

class PoseBook {
 public:
  /// `avatar` and `skeleton` must outlive this. `mixtures` are the avatar's VRM expressions.
  PoseBook(const Avatar& avatar, const Skeleton& skeleton, std::span<const Mixture> mixtures);

  /// By the first recipe that the avatar can follow.
  std::optional<Pose> pose(const std::string& name);
  /// The same, among the recipes for an avatar that lacks the pose.
  std::optional<Pose> stand_in(const std::string& name);

  [[nodiscard]] const std::string& preset_name(std::size_t preset) const { return preset_names_[preset]; }

 private:
  struct Term {
    std::string name;
    double amount = 1;
    bool is_required = false;  // Otherwise it is used if the avatar has it.
  };
  struct Recipe {
    std::vector<Term> terms;
    std::size_t preset = 0;
  };
  using Recipes = std::map<std::string, std::vector<Recipe>>;

  static Recipe read_recipe(const Json& source, std::size_t preset, std::string_view sides);
  static void read_recipes(const Json* section, std::size_t preset, Recipes& recipes);

  std::optional<Pose> follow_first(const Recipes& recipes, const std::string& name);
  std::optional<Pose> follow(const Recipe& recipe);
  std::optional<Pose> resolve(const std::string& term, std::size_t preset);

  const Skeleton& skeleton_;
  ShapeChannels shape_channels_;
  NameIndex shapes_;
  NameIndex expressions_;
  std::vector<std::string> expression_channels_;
  std::vector<std::string> preset_names_;
  Recipes poses_;
  Recipes stand_ins_;
  std::map<std::string, std::optional<Pose>> known_;
};

}  // namespace troupe::rigging
