#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "troupe/base/json.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe {
namespace gltf {

/// Where a buffer view's bytes are.
struct StoredView {
  std::size_t buffer = 0;
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t stride = 0;                ///< 0 if elements follow each other.
  std::optional<std::string> unpacked;   ///< Takes the buffer's place, if the view was compressed.
  std::optional<Diagnostic> unreadable;  ///< If it is compressed in a way that this build cannot undo.
};

/// glTF's own codes.
enum class ComponentType { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

struct StoredAccessor {
  /// Elements in a view.
  struct Run {
    std::size_t view = 0;
    std::size_t offset = 0;
    std::size_t stride = 0;
  };
  struct Sparse {
    std::size_t count = 0;
    ComponentType index_type = ComponentType::u32;
    Run indexes;
    Run values;
  };

  std::size_t count = 0;
  std::size_t rows = 1;
  std::size_t columns = 1;  ///< More than 1 only for a matrix.
  ComponentType type = ComponentType::f32;
  bool normalised = false;
  std::optional<Run> dense;  ///< Without it, elements are zero.
  std::optional<Sparse> sparse;

  [[nodiscard]] std::size_t width() const { return rows * columns; }
};

}  // namespace gltf

/// Every index and range in `json` that Troupe follows has been checked.
struct Gltf::Data {
  Json json;
  std::vector<std::string> buffers;  ///< As stored. One that only stands in for compressed data is empty.
  std::string other_chunks;          ///< What a GLB has after its JSON and binary chunks, headers included.
  std::vector<gltf::StoredView> views;
  std::vector<gltf::StoredAccessor> accessors;
  Avatar avatar;
  FileReader beside;
};

namespace gltf {

/// An accessor's elements, whatever their stored type: sparse, normalised and compressed ones included.
/// All are finite.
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
