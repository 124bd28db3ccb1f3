#pragma once

#include <cstdint>

#include "cast/actor.hpp"
#include "studio/editing/editor.hpp"
#include "studio/shelf.hpp"

namespace troupe::studio {

/// Who is on the stage.
class Casting {
 public:
  /// It refers to `shelf` and `editor`.
  Casting(Commands& commands, const Shelf& shelf, const Editor& editor);

  [[nodiscard]] const Actor& actor() const { return actor_; }
  [[nodiscard]] const Character& character() const { return actor_.character; }

  /// A built-in's name, or the path of an avatar or of a puppet's folder. Empty if it has no model.
  [[nodiscard]] const std::string& model_source() const { return model_source_; }

  /// Gives the same model another sheet, to which a performer can `recast`. If that fails, the old one stays.
  [[nodiscard]] Result<void> revise(const Sheet& sheet);

  /// It rises whenever the character changes, or its sheet does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// It rises only when another actor is loaded.
  [[nodiscard]] std::uint64_t model_revision() const { return model_revision_; }

 private:
  [[nodiscard]] Json describe() const;

  Actor actor_;
  std::optional<Actor> prepared_;
  std::string model_source_;
  std::uint64_t revision_ = 1;
  std::uint64_t model_revision_ = 1;
};

}  // namespace troupe::studio
