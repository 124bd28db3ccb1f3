#include "media/png.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "formats/pictures/decoding.hpp"
#include "formats/pictures/picture_size.hpp"

namespace troupe::media {
namespace {

using pictures::check_picture_size;
using pictures::damaged;

const std::uint8_t* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

Result<Image> decode_jpeg(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (bytes.size() > INT_MAX || stbi_info_from_memory(unsigned_data(bytes), static_cast<int>(bytes.size()),
                                                      &width, &height, nullptr) == 0) {
    return damaged("JPEG");
  }
  return check_picture_size(width, height).and_then([&] { return pictures::decode_with_stb(bytes, "JPEG"); });
}

Result<Image> decode_webp(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(unsigned_data(bytes), bytes.size(), &width, &height) == 0) return damaged("WebP");
  if (const Result<void> size = check_picture_size(width, height); !size) return failure(size.error());
  Image image = Image::filled(width, height);
  if (WebPDecodeRGBAInto(
          unsigned_data(bytes), bytes.size(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
          image.pixels.size() * sizeof(Rgba), width * static_cast<int>(sizeof(Rgba))) == nullptr) {
    return damaged("WebP");
  }
  return image;
}

}  // namespace

Result<Image> decode_image(std::string_view bytes) {
  if (bytes.empty() || bytes.starts_with(pictures::png_signature)) return pictures::decode_png(bytes);
  if (bytes.starts_with("\xff\xd8\xff")) return decode_jpeg(bytes);
  if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP")) return decode_webp(bytes);
  if (bytes.starts_with("\xabKTX"))
    return failure("", "is a KTX2 picture, which Troupe cannot decode", "save it as PNG, JPEG or WebP");
  return failure("", "is not a PNG, JPEG or WebP picture");
}

Result<std::string> encode_png(const Image& image) {
  if (const Result<void> size = check_picture_size(image.width, image.height); !size)
    return failure(size.error());
  const bool opaque =
      std::all_of(image.pixels.begin(), image.pixels.end(), [](Rgba pixel) { return pixel.a == 255; });
  const int channels = opaque ? 3 : 4;
  std::vector<std::uint8_t> packed(image.pixels.size() * channels + 1);
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    std::memcpy(&packed[i * channels], &image.pixels[i], sizeof(Rgba));

  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, channels, packed.data(), 0) == 0) {
    return failure("", "there is not enough memory to make a PNG picture");
  }
  return bytes;
}

}  // namespace troupe::media
