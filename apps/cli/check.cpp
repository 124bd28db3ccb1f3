#include <fmt/core.h>

#include "console.hpp"
#include "production/checker.hpp"

namespace troupe::cli {

Exit check(const CheckArguments& arguments) {
  const Result<Tally> tally = check_inputs(arguments, terminal(), findings());
  if (!tally) return refuse(tally.error());
  tell_of_folded_notes();
  const bool failed = tally->errors > 0 || (arguments.strict && tally->warnings > 0);
  if (failed || !is_quiet()) {
    print(fmt::format("{}: {}, {}\n", counted(tally->files, "file"), counted(tally->errors, "error"),
                      counted(tally->warnings, "warning")));
  }
  return status_of(failed);
}

}  // namespace troupe::cli
