#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// A song is read as the touch that `midi::score_of` makes of it.
extern const Format midi_format;

}  // namespace troupe
