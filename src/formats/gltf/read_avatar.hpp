#pragma once

#include <string_view>

#include "troupe/avatar/avatar.hpp"
#include "troupe/base/diagnostic.hpp"

namespace troupe {

/// A file's avatar from its JSON alone, for a host that loads and draws the file itself. It is the one that
/// `Gltf::open` gives, except that no shape's range is widened to what the file's animations reach.
[[nodiscard]] Result<Avatar> read_avatar(std::string_view bytes, Report& report);

}  // namespace troupe
