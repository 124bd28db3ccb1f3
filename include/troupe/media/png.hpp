#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"

namespace troupe::media {

/// Any kind of PNG. One over `limits::picture_side` is refused before it is decoded.
[[nodiscard]] Result<Image> decode_png(std::string_view bytes);
[[nodiscard]] Result<Image> read_png(const std::filesystem::path& path);

/// A PNG, JPEG or WebP picture, told apart by content, within the same limit.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes);

/// With an alpha channel only if some pixel needs it.
[[nodiscard]] Result<std::string> encode_png(const Image& image);

}  // namespace troupe::media
