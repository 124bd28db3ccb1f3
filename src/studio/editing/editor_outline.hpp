#pragma once

#include "edit/document.hpp"

// What the page's lists show. apps/studio/src/editor/outline.ts gives the types.

namespace troupe::studio {

/// The library, the shown timeline without its items, and the history.
Json outline_of(const edit::Document& document);

Json selection_of(const edit::Document& document);

}  // namespace troupe::studio
