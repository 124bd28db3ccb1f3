#include "formats/gltf/container.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>

#include "base/text.hpp"

namespace troupe::gltf {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// Removes the first chunk from `rest`, and gives its content.
Result<std::string_view> take_chunk(std::string_view& rest, const std::string& place) {
  const std::size_t length = word_at(rest, 0);
  rest.remove_prefix(chunk_header_bytes);
  if (length > rest.size()) {
    return failure(place, fmt::format("it claims {} bytes, but only {} are left", length, rest.size()));
  }
  const std::string_view content = rest.substr(0, length);
  rest.remove_prefix(length);
  return content;
}

bool starts_with_chunk(std::string_view rest, std::string_view type) {
  return rest.size() >= chunk_header_bytes && rest.substr(4).starts_with(type);
}

bool is_gltf_member(std::string_view name, char opener) {
  return opener == '{' ? name == "asset" : name == "accessors" || name == "bufferViews" || name == "meshes";
}

}  // namespace

bool is_glb(std::string_view bytes) {
  return bytes.starts_with("glTF");
}

bool is_gltf_text(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  const std::string_view text = decoded;
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || (text[start] != '{' && text[start] != '/')) return false;
  std::ptrdiff_t depth = 0;
  std::string_view last_string;
  for (std::size_t at = text.find('{'); at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t first = ++at;
      while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
      last_string = text.substr(first, at - first);
    } else if (c == '{' || c == '[') {
      if (depth++ == 1 && is_gltf_member(last_string, c)) return true;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return false;
}

Result<Chunks> split_chunks(std::string_view bytes) {
  if (!is_glb(bytes)) return Chunks{.json = bytes};
  const std::string header = "GLB header";
  if (bytes.size() < file_header_bytes) return failure(header, "the file is cut short");
  if (const std::uint32_t version = word_at(bytes, 4); version != 2) {
    return failure(header, fmt::format("this is version {} of GLB", version), "save it as glTF 2.0");
  }
  const std::size_t length = word_at(bytes, 8);
  if (length > bytes.size()) {
    return failure(header,
                   fmt::format("the file is cut short: it has {} of its {} bytes", bytes.size(), length));
  }
  std::string_view rest = bytes.substr(0, length).substr(std::min(length, file_header_bytes));
  if (!starts_with_chunk(rest, "JSON")) return failure(header, "no JSON chunk follows it");

  const auto json = take_chunk(rest, "JSON chunk");
  if (!json) return failure(json.error());
  Chunks chunks{.json = *json};
  if (starts_with_chunk(rest, "BIN")) {
    const auto binary = take_chunk(rest, "binary chunk");
    if (!binary) return failure(binary.error());
    chunks.binary = *binary;
  }
  if (rest.size() >= chunk_header_bytes) chunks.others = rest;
  return chunks;
}

}  // namespace troupe::gltf
