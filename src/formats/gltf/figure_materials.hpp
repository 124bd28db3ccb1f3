#pragma once

#include <cstdint>
#include <vector>

#include "formats/gltf/figure.hpp"
#include "formats/gltf/part.hpp"

namespace troupe::gltf {

/// Which of a mesh's attributes a material draws with.
struct MaterialNeeds {
  std::uint64_t uv_set = 0;
  bool tints = true;
};

/// Fills in the figure's materials and textures. The result is by material.
std::vector<MaterialNeeds> read_coats(Survey& survey, const Gltf::Data& file, const ImageDecoder& decode,
                                      picture::Figure& figure);

}  // namespace troupe::gltf
