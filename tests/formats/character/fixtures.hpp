#pragma once

#include <cstdint>
#include <string_view>

#include "troupe/formats/character/character_file.hpp"

namespace troupe::test {

/// Any error or warning fails the test.
Sheet read_clean(std::string_view text);

/// Every field is at its default about half of the time.
Sheet random_sheet(std::uint64_t seed);

}  // namespace troupe::test
