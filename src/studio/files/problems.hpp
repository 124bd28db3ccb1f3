#pragma once

#include "studio/files/assets.hpp"
#include "studio/stage/casting.hpp"

namespace troupe::studio {

/// Checks the open score, and leads from a finding to what it is about.
class Problems {
 public:
  /// It refers to all of them.
  Problems(Commands& commands, const Shelf& shelf, Editor& editor, const Assets& assets,
           const Casting& casting);
};

}  // namespace troupe::studio
