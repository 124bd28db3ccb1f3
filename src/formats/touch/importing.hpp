#pragma once

#include <string_view>

#include "base/json_fields.hpp"
#include "troupe/score/score.hpp"

// What the readers of touch formats share.

namespace troupe::touch {

/// `score` without the timelines that break a rule, which are errors in `report`. Fails if that leaves none,
/// or if its effects or names break one.
[[nodiscard]] Result<Score> keep_playable(Score score, Report& report);

/// A member that is in seconds. One that is negative is 0, with a warning.
Time seconds_in(JsonFields& fields, std::string_view name, std::optional<double> fallback, Report& report);

/// "line 4"
std::string line_of(const Json& json);

/// A reader keeps this with a timeline of which it kept something that only its own format can play.
inline constexpr std::string_view unplayed_member = "has_unplayed";

/// Puts `value` in `extras`, under the format's name.
void keep(Extras& extras, std::string_view format, std::string_view name, Json value);
/// What `keep` put there, or null.
const Json* kept(const Extras& extras, std::string_view format, std::string_view name);

/// The square with the fewest decimals whose `signed_root` is exactly `value`. It has the same sign.
double signed_square(double value);
double signed_root(double value);

}  // namespace troupe::touch
