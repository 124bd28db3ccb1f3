#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "troupe/base/limits.hpp"

// What the arguments may be. Each front end holds its user to these.

namespace troupe::production {

template <class Number>
struct Range {
  Number least;
  Number most;
};

namespace ranges {
inline constexpr Range<std::int64_t> time_ms{0, Time::endless().us / 2000};
inline constexpr Range<std::uint64_t> seed{0, std::numeric_limits<std::uint64_t>::max()};
inline constexpr Range<std::int64_t> loops{0, 1'000'000'000};
inline constexpr Range<double> speed{0.001, 1000};
inline constexpr Range<double> frame_rate_hz{0.001, 1e6};
inline constexpr Range<float> gain{0, 100};
inline constexpr Range<int> sample_rate_hz{8000, 192'000};
inline constexpr Range<int> picture_side{1, limits::picture_side};
}  // namespace ranges

// The names of each enumeration's values, in order.
inline constexpr std::array<std::string_view, 2> profile_words{"full", "firmware"};
inline constexpr std::array<std::string_view, 3> view_words{"stage", "face", "body"};
inline constexpr std::array<std::string_view, 3> signal_words{"sound", "drive", "felt"};
inline constexpr std::array<std::string_view, 2> shapes_words{"rhubarb", "oculus"};

}  // namespace troupe::production
