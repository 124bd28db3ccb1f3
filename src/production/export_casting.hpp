#pragma once

#include "cast/export_cast.hpp"
#include "production/casting.hpp"

namespace troupe::production {

/// Casts an export as the arguments ask.
class ExportCasting {
 public:
  /// It refers to `arguments` and `listener`.
  ExportCasting(const CharacterArguments& arguments, std::uint64_t seed, Listener& listener)
      : arguments_(arguments), casting_(arguments, false, listener), performer_{.seed = seed} {}

  /// Chooses for a document that is bound for this format or target. The choice stands until another is made.
  [[nodiscard]] Result<void> choose(std::string_view format, const Document& document, Report& report);

  /// `options`, with who was chosen. They refer to this object.
  [[nodiscard]] ExportOptions completed(ExportOptions options) const;

  Casting& casting() { return casting_; }

 private:
  const CharacterArguments& arguments_;
  Casting casting_;
  PerformerOptions performer_;
  ExportCast cast_;
};

}  // namespace troupe::production
