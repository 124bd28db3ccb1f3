#pragma once

#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"

namespace troupe::media {

/// A PNG, JPEG or WebP picture, told apart by content. One over `limits::picture_side` is refused before it
/// is decoded.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes);

/// With an alpha channel only if some pixel needs it.
[[nodiscard]] Result<std::string> encode_png(const Image& image);

}  // namespace troupe::media
