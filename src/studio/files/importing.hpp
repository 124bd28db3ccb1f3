#pragma once

#include "calls/call.hpp"

namespace troupe::studio {

class Editor;
class Shelf;

/// Tells files apart by their content, reads scores of any format, and keeps a score's paths true when it
/// moves.
class Importing {
 public:
  Importing(Commands& commands, Shelf& shelf, Editor& editor);
};

}  // namespace troupe::studio
