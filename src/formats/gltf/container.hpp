#pragma once

#include <optional>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::gltf {

inline constexpr std::size_t file_header_bytes = 12;
inline constexpr std::size_t chunk_header_bytes = 8;

/// Views into a file's bytes. A text file is all `json`.
struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
  std::string_view others;  ///< What follows those two, with the chunks' headers.
};

[[nodiscard]] bool is_glb(std::string_view bytes);

/// Whether a text, which may be damaged, starts as a JSON object with glTF's members.
[[nodiscard]] bool is_gltf_text(std::string_view bytes);

[[nodiscard]] Result<Chunks> split_chunks(std::string_view bytes);

}  // namespace troupe::gltf
