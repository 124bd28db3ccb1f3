#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe {

/// How the core, which opens no file, gets the bytes of one that another refers to. `path` has forward
/// slashes and is relative to that other file's folder. An empty function can read nothing.
using FileReader = std::function<Result<std::string>(std::string_view path)>;

}  // namespace troupe
