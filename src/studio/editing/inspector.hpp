#pragma once

#include "studio/editing/editor.hpp"

// The form of whatever is selected: items, a marker or a repeat. If nothing is, it is that of the call's
// "effect" or "track", or else of the shown timeline. Among items of several types, it is for those of the
// first's type.

namespace troupe::studio {

class Inspector {
 public:
  /// Its commands refer to `editor`.
  Inspector(Commands& commands, Editor& editor);
};

/// Makes the call's `FormChange` to that form.
[[nodiscard]] Result<void> set_member(edit::Draft& draft, Call& call);

/// The index of the call's "effect", which is a name.
std::size_t effect_in(const Score& score, const Call& call);

}  // namespace troupe::studio
