#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

// The rules that can be judged without looking at the rest of the score. Each broken one is an error in
// `report`.

namespace troupe {

void check_items(const Timeline& timeline, Report& report);
void check_items(const Effect& effect, Report& report);

}  // namespace troupe
