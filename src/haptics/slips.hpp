#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe::haptics {

/// Warns of what breaks no rule, but will not be felt as its author meant.
void check_slips(const Score& score, Report& report);

}  // namespace troupe::haptics
