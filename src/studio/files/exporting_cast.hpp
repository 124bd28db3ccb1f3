#pragma once

#include "cast/export_cast.hpp"
#include "studio/files/assets.hpp"
#include "studio/stage/casting.hpp"

namespace troupe::studio {

/// Casts an export, or a check for a target, from whoever is on the stage. If that one cannot perform in the
/// format, a built-in character does.
class StageCast {
 public:
  /// It refers to all three.
  StageCast(const Shelf& shelf, const Assets& assets, const Casting& casting)
      : shelf_(shelf), assets_(assets), casting_(casting) {}

  /// `source` is the file that the score was read from. The options refer to this object.
  [[nodiscard]] Result<ExportOptions> options_for(std::string_view format, const Score& score,
                                                  const std::string& source, Report& report);

  /// Null for nobody.
  [[nodiscard]] const Actor* performer() const { return cast_.chosen(); }

 private:
  [[nodiscard]] Result<const Actor*> load(const std::string& source, Report& report);

  const Shelf& shelf_;
  const Assets& assets_;
  const Casting& casting_;
  std::optional<Actor> stand_in_;
  ExportCast cast_;
};

}  // namespace troupe::studio
