#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "troupe/base/json.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe {

/// Every index and range in `json` that Troupe follows has been checked.
struct Gltf::Data {
  Json json;
  std::vector<std::string> buffers;  ///< As stored. One that only stands in for compressed data is empty.
  Avatar avatar;
  FileReader beside;
};

namespace gltf {

/// An accessor's elements, whatever their stored type: sparse, normalised and compressed ones included.
struct Numbers {
  std::size_t width = 1;  ///< Numbers to an element.
  std::vector<float> values;

  [[nodiscard]] std::size_t count() const { return values.size() / width; }
};

[[nodiscard]] Result<Numbers> read_numbers(const Gltf::Data& file, std::size_t accessor);

/// An image's encoded bytes, from a buffer, a data URI or a file in the avatar's folder.
[[nodiscard]] Result<std::string> read_image(const Gltf::Data& file, std::size_t image);

}  // namespace gltf
}  // namespace troupe
