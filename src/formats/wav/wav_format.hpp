#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// The drive signal, for a voice coil on each actuator.
extern const Format wav_format;

}  // namespace troupe
