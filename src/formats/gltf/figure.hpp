#pragma once

#include <functional>
#include <string_view>

#include "picture/figure.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe {

/// From a picture file's bytes to its pixels, as `media::decode_image` does.
using ImageDecoder = std::function<Result<Image>(std::string_view bytes)>;

/// The meshes, skins, materials and textures of the file's scene. A picture or mesh that cannot be decoded
/// is left out with a warning; it is an error if nothing is left to draw.
[[nodiscard]] Result<picture::Figure> read_figure(const Gltf& file, const ImageDecoder& decode,
                                                  Report& report);

}  // namespace troupe
