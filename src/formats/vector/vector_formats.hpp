#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// Anki's JSON clips. It also reads what flatc prints, whose bare names leave `Source::json` null, and it
/// recognises the robot's other JSON files so that its error can say what they are.
extern const Format vector_json_format;

/// Try `cozmo_bin_format` after this one. No file is recognised by both.
extern const Format vector_bin_format;
extern const Format cozmo_bin_format;

}  // namespace troupe
