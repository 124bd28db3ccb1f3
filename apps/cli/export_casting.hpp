#pragma once

#include "cast/export_cast.hpp"
#include "casting.hpp"

namespace troupe::cli {

/// Casts an export as the arguments ask.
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
  const CharacterArguments& arguments_;
  Casting casting_;
  PerformerOptions performer_;
  ExportCast cast_;
};

}  // namespace troupe::cli
