#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"

namespace troupe::devices::vector {

struct IniSection {
  std::string name;
  std::map<std::string, std::string> values;  ///< Keys are in lower case.
};

/// Reads what Python's configparser writes, and what people and other tools make of it. Of two values for one
/// key, the later counts. Those of [DEFAULT] go to every section that lacks them.
[[nodiscard]] Result<std::vector<IniSection>> parse_ini(std::string_view bytes);

}  // namespace troupe::devices::vector
