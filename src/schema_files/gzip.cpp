#include "schema_files/gzip.hpp"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

namespace troupe {
namespace {

constexpr int gzip_window = MAX_WBITS + 16;  // How zlib is asked for gzip's header and checksum.
constexpr int memory_level = 8;              // zlib's default.
constexpr std::size_t step_bytes = std::size_t{1} << 16;

/// Runs `code` once on the front of `input`, which it shortens, and appends what comes out.
int step(z_stream& stream, int (*code)(z_streamp, int), int last_flush, std::string_view& input,
         std::string& output) {
  const std::size_t offered = std::min(input.size(), step_bytes);
  output.resize(output.size() + step_bytes);
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(offered);
  stream.next_out = reinterpret_cast<Bytef*>(output.data() + output.size() - step_bytes);
  stream.avail_out = step_bytes;
  const int status = code(&stream, offered == input.size() ? last_flush : Z_NO_FLUSH);
  input.remove_prefix(offered - stream.avail_in);
  output.resize(output.size() - stream.avail_out);
  return status;
}

/// Gives the size of all that comes out. Without `keeps`, `unpacked` is only scratch.
Result<std::size_t> inflate_all(std::string_view bytes, std::size_t max_bytes, bool keeps,
                                std::string& unpacked) {
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  for (std::size_t size = 0;;) {
    const int status = step(stream, inflate, Z_NO_FLUSH, bytes, unpacked);
    size += step_bytes - stream.avail_out;
    if (!keeps) unpacked.clear();
    if (size > max_bytes)
      return failure("", fmt::format("unzipped, it is past the limit of {} MiB", max_bytes >> 20));
    if (status == Z_BUF_ERROR) return failure("", "the gzip data ends early", "it may have been cut short");
    if (status != Z_OK && status != Z_STREAM_END) return failure("", "the gzip data is damaged");
    if (status != Z_STREAM_END) continue;
    // Zeros may pad a file, and another member may follow.
    if (bytes.find_first_not_of('\0') == std::string_view::npos) return size;
    inflateReset(&stream);
  }
}

}  // namespace

bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b");
}

std::string gzip(std::string_view bytes) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
  std::string packed;
  for (int status = Z_OK; status != Z_STREAM_END;) status = step(stream, deflate, Z_FINISH, bytes, packed);
  return packed;
}

Result<std::string> gunzip(std::string_view bytes, std::size_t max_bytes) {
  // It is measured first, so that a small file that unpacks past the limit costs no memory.
  std::string unpacked;
  return inflate_all(bytes, max_bytes, false, unpacked)
      .and_then([&](std::size_t size) {
        unpacked.reserve(size + step_bytes);
        return inflate_all(bytes, max_bytes, true, unpacked);
      })
      .map([&](std::size_t /*size*/) { return std::move(unpacked); });
}

}  // namespace troupe
