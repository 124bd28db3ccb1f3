#pragma once

#include <cstddef>
#include <string>

#include "production/arguments.hpp"
#include "production/inputs.hpp"

namespace troupe::production {

struct Tally {
  std::size_t files = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
};

/// What is wrong with the inputs goes to `findings`, and a file that cannot be checked at all to `listener`.
[[nodiscard]] Result<Tally> check_inputs(const CheckArguments& arguments, Listener& listener,
                                         Listener& findings);

/// Likewise for `bytes`, as if `file` held them, in place of the arguments' inputs.
[[nodiscard]] Result<Tally> check_bytes(const fs::path& file, std::string bytes,
                                        const CheckArguments& arguments, Listener& listener,
                                        Listener& findings);

}  // namespace troupe::production
