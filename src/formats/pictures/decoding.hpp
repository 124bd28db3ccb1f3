#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "troupe/base/image.hpp"

namespace troupe::pictures {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// Any kind of PNG. One over `limits::picture_side` is refused before it is decoded.
[[nodiscard]] Result<Image> decode_png(std::string_view bytes);
[[nodiscard]] Result<Image> read_png(const Files& files, const std::string& path);

/// For a picture whose size has been checked. `kind`, such as "PNG", is for the message.
[[nodiscard]] Result<Image> decode_with_stb(std::string_view bytes, std::string_view kind);
tl::unexpected<Diagnostic> damaged(std::string_view kind);

}  // namespace troupe::pictures
