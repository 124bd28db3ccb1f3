#pragma once

#include <string_view>

#include "formats/vector/clip_file.hpp"
#include "formats/vector/losses.hpp"

namespace troupe::vector {

/// In a timeline's extras: the name that it had in its file, if a score could not hold that.
inline constexpr std::string_view file_name_extra = "Name";
/// In a timeline's extras: it came from a Vector binary file with short eyes, which are therefore not padded.
inline constexpr std::string_view short_eyes_extra = "shortEyes";

/// A timeline for each clip that can be understood, and an error in `report` for each other. Fails if there
/// is no timeline.
[[nodiscard]] Result<Score> import_clips(ClipFile file, Report& report);

/// Replaces the numbers that a score cannot hold. NaN stays in a face, where it keeps the previous value.
void make_finite(Json& value, Kind kind, const Origin& origin, Losses& losses);

/// The error for a key of `clip` that `read_key` refused.
Diagnostic unreadable_key(std::string_view clip, Kind kind, const Json& key, Diagnostic fault);

/// Why the robot has no track for `key`.
std::string unknown_track_cause(const Json& key);

}  // namespace troupe::vector
