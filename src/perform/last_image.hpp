#pragma once

#include <optional>

#include "player/voice.hpp"

namespace troupe {

/// Whether one of the voice's face keys is active in this scene. Each is until the next, and the last for one
/// tick.
bool has_active_face_key(const Voice& voice, std::uint32_t section, Time elapsed);

/// The latest frame of the voice's clip, at or before the frame `played`, that draws a sprite or has an
/// active face key. Empty if there is none within the last thousand changes.
std::optional<Time> last_frame_drawn(const Voice& voice, Time played);

}  // namespace troupe
