#pragma once

#include "calls/call.hpp"
#include "troupe/character/character.hpp"

// The page names a part of a sheet by its "list" in a file, such as "emotes", "pools" or "gaze", its "index"
// in that, and perhaps one "component". Each of these refuses a part that is not there.

namespace troupe::studio {

/// Each list, with the names in it.
Json lists_of(const Sheet& sheet);

/// Null for a part that is no expression.
const Expression* expression_in(const Call& call, const Sheet& sheet);

/// Its fields, and for an expression what each component moves.
Json describe_part(const Call& call, const Character& character);

/// The character's sheet after the call's "edit", which is "set", "add", "duplicate" or "remove". What names
/// a renamed or removed expression follows it.
Sheet edited_sheet(const Call& call, const Character& character);

}  // namespace troupe::studio
