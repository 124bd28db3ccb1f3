#pragma once

#include <optional>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// As `extract_timeline`, with every track sorted by time. Fails if there is no such timeline.
[[nodiscard]] Result<Score> playable_part(const Score& score, std::string_view timeline);

/// How much of a timeline that plays for `length` to render or export. Fails past the limit of 24 hours.
[[nodiscard]] Result<Time> finite_length(std::string_view timeline, Time length, std::optional<Time> until);

/// The refusal of a timeline that has too many items once it is unrolled.
tl::unexpected<Diagnostic> too_many_items(std::string_view timeline);

/// What is unrolled is counted first, so that a small score that repeats past the limit costs no memory.
enum class Unrolling { counts, copies };

}  // namespace troupe
