#pragma once

#include <string>
#include <string_view>

#include "production/listener.hpp"
#include "robot/clip_chooser.hpp"
#include "troupe/robot/repertoire.hpp"

namespace troupe::production {

/// The name of the clip that a trigger or group draws. The user is told which it was.
[[nodiscard]] Result<std::string> draw_clip(const robot::Repertoire& repertoire, std::string_view trigger,
                                            const robot::Situation& situation, robot::ClipChooser& chooser,
                                            Listener& listener);

}  // namespace troupe::production
