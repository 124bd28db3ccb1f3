#include "formats/pictures/decoding.hpp"

#include <fmt/format.h>
#include <stb/stb_image.h>

#include <climits>
#include <cstring>
#include <memory>

#include "formats/pictures/picture_size.hpp"

namespace troupe::pictures {
namespace {

std::uint32_t big_endian_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(offset, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

// stb reads many formats and trusts their sizes, so it is given only what is plainly a PNG within the limit.
Result<void> check_header(std::string_view bytes) {
  constexpr std::size_t first_chunk_type = 12;
  constexpr std::size_t header_end = 33;
  if (bytes.empty()) return failure("", "is empty");
  if (!bytes.starts_with(png_signature)) return failure("", "is not a PNG picture");
  if (bytes.size() < header_end || bytes.size() > INT_MAX || bytes.substr(first_chunk_type, 4) != "IHDR") {
    return failure("", "is a PNG picture with a damaged header");
  }
  return check_picture_size(big_endian_at(bytes, first_chunk_type + 4),
                            big_endian_at(bytes, first_chunk_type + 8));
}

}  // namespace

tl::unexpected<Diagnostic> damaged(std::string_view kind) {
  return failure("", fmt::format("is a {} picture that is damaged or cut short", kind));
}

Result<Image> decode_with_stb(std::string_view bytes, std::string_view kind) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &width, &height, nullptr, sizeof(Rgba)),
      stbi_image_free);
  if (!pixels) return damaged(kind);
  Image image = Image::filled(width, height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba));
  return image;
}

Result<Image> decode_png(std::string_view bytes) {
  return check_header(bytes).and_then([&] { return decode_with_stb(bytes, "PNG"); });
}

Result<Image> read_png(const Files& files, const std::string& path) {
  return in_file(path, files.read(path).and_then(decode_png));
}

}  // namespace troupe::pictures
