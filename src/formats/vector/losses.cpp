#include "formats/vector/losses.hpp"

#include <fmt/format.h>

#include "score/place.hpp"

namespace troupe::vector {

void Losses::add(std::string_view track, std::string cause) {
  ++counts_[{std::string(track), std::move(cause)}];
}

void Losses::report(std::string_view clip, Report& report) const {
  for (const auto& [loss, count] : counts_) {
    const auto& [track, cause] = loss;
    report.warn(track.empty() ? place_of(clip) : place_of(clip, track),
                count == 1 ? cause : fmt::format("{} ({} times)", cause, count));
  }
}

}  // namespace troupe::vector
