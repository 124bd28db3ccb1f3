#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "troupe/score/score.hpp"

namespace troupe::test {

Result<Score> read_troupe(std::string_view text, Report& report);

/// Each throws if it fails or has anything to report.
Score read_troupe(std::string_view text);
std::string write_troupe(const Score& score);

/// A valid score with every kind of effect and track. Each field is at its default about half the time.
Score random_score(std::uint64_t seed);

}  // namespace troupe::test
