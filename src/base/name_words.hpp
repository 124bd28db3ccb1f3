#pragma once

#include <string_view>
#include <vector>

namespace troupe {

/// "CC_Base_LThigh01" gives "CC", "Base", "L", "Thigh" and "01". What is beyond ASCII counts as small
/// letters.
std::vector<std::string_view> words_in_name(std::string_view name);

}  // namespace troupe
