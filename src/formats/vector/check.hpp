#pragma once

#include "formats/vector/clip_file.hpp"

namespace troupe::vector {

/// Adds all that Vector would reject (errors), or clamp or skip (warnings), in `file` as it stands.
void check_clips(const ClipFile& file, const robot::SequenceLengths& lengths, Report& report);

}  // namespace troupe::vector
