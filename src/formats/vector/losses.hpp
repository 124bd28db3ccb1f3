#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "troupe/base/diagnostic.hpp"

namespace troupe::vector {

/// What one clip loses in a conversion, told once for each track and cause rather than for each key.
class Losses {
 public:
  /// `track` is empty for the clip as a whole.
  void add(std::string_view track, std::string cause);

  void report(std::string_view clip, Report& report) const;

 private:
  std::map<std::pair<std::string, std::string>, std::size_t> counts_;
};

}  // namespace troupe::vector
