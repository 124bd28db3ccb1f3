#pragma once

#include "studio/files/assets.hpp"
#include "studio/stage/casting.hpp"

namespace troupe::studio {

/// Makes the files of an export, with the report of what they lose. The page downloads or saves them.
class Exporting {
 public:
  /// It refers to all of them.
  Exporting(Commands& commands, const Shelf& shelf, const Editor& editor, const Assets& assets,
            const Casting& casting);
};

}  // namespace troupe::studio
