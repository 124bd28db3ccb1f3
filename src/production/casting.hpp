#pragma once

#include <map>
#include <optional>
#include <string>

#include "cast/actor.hpp"
#include "cast/suiting.hpp"
#include "production/arguments.hpp"
#include "production/inputs.hpp"

namespace troupe::production {

/// The avatar or character that a document is, as `load_actor` takes it. Empty for any other document.
std::string own_character(const Document& document);

/// The refusal of a character where a score is needed.
Diagnostic is_no_score(const fs::path& file);

/// Finds who plays each clip, and loads each of them once. What loading has to say is told.
class Casting {
 public:
  /// With `to_draw`, a clip that names no character still gets a built-in one to show it. It refers to the
  /// others.
  Casting(const CharacterArguments& arguments, bool to_draw, Listener& listener)
      : arguments_(arguments), listener_(listener), to_draw_(to_draw) {}

  /// The one that was asked for, or else the avatar that the clip came in. Null for nobody.
  [[nodiscard]] Result<const Actor*> actor_for(const Document& document, const Clip* clip = nullptr);

  /// From now on `actor_for` gives this one, which may be null.
  void insist_on(const Actor* actor) { insisted_ = actor; }

  [[nodiscard]] Result<const Actor*> load(const std::string& source);

  /// An avatar that plays its own animation does nothing else unasked.
  [[nodiscard]] bool is_spontaneous(const Document& document) const;

 private:
  const CharacterArguments& arguments_;
  Listener& listener_;
  bool to_draw_;
  std::optional<const Actor*> insisted_;
  std::map<std::string, Result<Actor>> loaded_;
};

}  // namespace troupe::production
