#pragma once

#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/robot/repertoire.hpp"

namespace troupe::cli {

/// The name of the clip that a trigger or group draws. The user is told which it was.
[[nodiscard]] Result<std::string> draw_clip(const robot::Repertoire& repertoire, std::string_view trigger,
                                            const robot::Situation& situation, robot::ClipChooser& chooser);

}  // namespace troupe::cli
