#pragma once

#include "studio/editing/editor.hpp"
#include "studio/shelf.hpp"

namespace troupe::studio {

/// Makes the assets that put the shown timeline in a world. The page sends them.
class Publishing {
 public:
  /// It refers to `shelf` and `editor`.
  Publishing(Commands& commands, const Shelf& shelf, const Editor& editor);
};

}  // namespace troupe::studio
