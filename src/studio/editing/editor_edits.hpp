#pragma once

#include "studio/editing/editor.hpp"

namespace troupe::studio {

/// The general edits. apps/studio/src/editor/edits.ts gives their arguments.
void offer_edits(Editor& editor);

}  // namespace troupe::studio
