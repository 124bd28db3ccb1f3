#pragma once

#include "formats/common/format.hpp"

// JSON that a game or a web page plays as it stands.

namespace troupe {

extern const Format rumble_format;
extern const Format web_vibration_format;

}  // namespace troupe
