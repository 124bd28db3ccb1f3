#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/files.hpp"
#include "picture/puppet.hpp"
#include "troupe/cast/rig.hpp"
#include "troupe/character/character.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe {

/// A character, with the model that shows it.
struct Actor {
  struct Robot {};
  /// Empty for a model that only a host knows.
  using Model = std::variant<std::monostate, Robot, Gltf, Puppet>;

  std::string source;  ///< As the user named it.
  Character character;
  Model model;
  std::optional<Rigging> rigging;  ///< If it was rigged just now.
  std::string folder;              ///< Where the paths in its sheet start.
};

/// "none", "robot", "gltf" or "puppet".
std::string_view kind_of(const Actor::Model& model);

bool is_stock_character(std::string_view name);

/// What to call a character, by its source.
std::string name_of_character(const std::string& source);

/// `source` is a built-in's name, an avatar, a `.character` or a puppet's folder. `idle`, if given, replaces
/// the sheet's loop, and "none" removes it.
[[nodiscard]] Result<Actor> load_actor(const Files& files, const std::string& source, const std::string& idle,
                                       Report& report);

/// As if the `.character` at `source` held `text`.
[[nodiscard]] Result<Actor> read_actor(const Files& files, const std::string& source, std::string_view text,
                                       Report& report);

/// One that can be written as a VRM animation.
[[nodiscard]] Result<Actor> generic_vrm_actor(const Files& files, const std::string& idle);

}  // namespace troupe
