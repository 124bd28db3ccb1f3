#pragma once

#include "actor.hpp"

namespace troupe::cli {

/// Finds who performs for a format that holds a performance and not a score.
class ExportCasting {
 public:
  /// It refers to `arguments`.
  ExportCasting(const CharacterArguments& arguments, std::uint64_t seed)
      : arguments_(arguments), casting_(arguments, false), performer_{.seed = seed} {}

  /// Chooses for a document that is bound for this format or target. The choice stands until another is made.
  [[nodiscard]] Result<void> choose(std::string_view format, const Document& document, Report& report);

  /// `options`, with who was chosen. They refer to this object.
  [[nodiscard]] ExportOptions completed(ExportOptions options) const;

  Casting& casting() { return casting_; }

 private:
  [[nodiscard]] Result<void> choose_robot(const Document& document);
  [[nodiscard]] Result<void> choose_avatar(const Document& document, bool needs_vrm, Report& report);

  const CharacterArguments& arguments_;
  Casting casting_;
  PerformerOptions performer_;
  std::optional<Actor> chosen_;
  bool performs_ = true;  // Otherwise it lends only its model.
};

}  // namespace troupe::cli
