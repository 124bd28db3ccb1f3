#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "commands.hpp"
#include "inputs.hpp"
#include "troupe/cast/rig.hpp"
#include "troupe/formats/gltf/gltf.hpp"
#include "troupe/picture/puppet.hpp"

namespace troupe::cli {

/// A character, with the model that shows it.
struct Actor {
  struct Robot {};
  /// Empty for a model that only a host knows.
  using Model = std::variant<std::monostate, Robot, Gltf, Puppet>;

  std::string source;  ///< As the user named it.
  Character character;
  Model model;
  std::optional<Rigging> rigging;  ///< If it was rigged just now.
};

bool is_stock_character(std::string_view name);

/// `source` is a built-in's name, an avatar, a `.character` or a puppet's folder. `idle`, if given, replaces
/// the sheet's loop, and "none" removes it.
[[nodiscard]] Result<Actor> load_actor(const std::string& source, const std::string& idle, Report& report);

/// One that can be written as a VRM animation.
[[nodiscard]] Result<Actor> generic_vrm_actor(const std::string& idle);

/// Whether any of a score's timelines or effects directs a character.
bool directs_a_character(const Score& score);

/// Warns of what `clip` asks for that the character lacks.
void warn_of_missing_channels(const Clip& clip, const Character& character, Report& report);

/// For a message: one name for the channels of each position, rotation, scale or colour.
std::vector<std::string> without_axes(std::vector<std::string> channels);

/// Finds who plays each clip, and loads each of them once. What loading has to say is told.
class Casting {
 public:
  /// With `to_draw`, a clip that names no character still gets a built-in one to show it.
  Casting(const CharacterArguments& arguments, bool to_draw) : arguments_(arguments), to_draw_(to_draw) {}

  /// The one that was asked for, or else the avatar that the clip came in. Null for nobody.
  [[nodiscard]] Result<const Actor*> actor_for(const Document& document, const Clip* clip = nullptr);

  [[nodiscard]] Result<const Actor*> load(const std::string& source);

  /// An avatar that plays its own animation does nothing else unasked.
  [[nodiscard]] bool is_spontaneous(const Document& document) const;

 private:
  const CharacterArguments& arguments_;
  bool to_draw_;
  std::map<std::string, Result<Actor>> loaded_;
};

}  // namespace troupe::cli
