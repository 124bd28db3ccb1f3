#pragma once

#include <string>
#include <string_view>

#include "troupe/character/sheet.hpp"

// The `.character` format, which docs/character-format.md describes.

namespace troupe {

/// True for a damaged file of this kind too.
[[nodiscard]] bool is_character_file(std::string_view bytes);

/// An expression that is merely incomplete is read, and is an error when it is baked.
[[nodiscard]] Result<Sheet> read_sheet(std::string_view bytes, Report& report);

std::string write_sheet(const Sheet& sheet);

}  // namespace troupe
