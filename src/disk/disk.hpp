#pragma once

#include <filesystem>

#include "base/files.hpp"

namespace troupe {

/// The machine's own files.
const Files& disk();

/// The first bytes of a file. Zeros, if it is not a regular one.
std::string start_of(const std::filesystem::path& file, std::size_t size);

}  // namespace troupe
