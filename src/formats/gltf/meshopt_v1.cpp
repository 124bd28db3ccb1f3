#include "formats/gltf/meshopt_v1.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace troupe::gltf {
namespace {

constexpr std::size_t group_size = 16;
constexpr std::size_t most_in_block = 256;

/// One byte of each element of a block.
using Column = std::array<std::uint8_t, most_in_block>;

/// Gives zeros past its end, and remembers that it did.
class Stream {
 public:
  explicit Stream(std::string_view bytes) : bytes_(bytes) {}

  /// Passes over `count` bytes, and says where they start.
  std::size_t skip(std::size_t count) { return (used_ += count) - count; }
  std::uint8_t next() { return at(skip(1)); }

  [[nodiscard]] std::uint8_t at(std::size_t place) const { return place < bytes_.size() ? bytes_[place] : 0; }
  /// Item `index` of a list of two-bit codes, which fill each byte from its low end.
  [[nodiscard]] unsigned code(std::size_t list, std::size_t index) const {
    return at(list + index / 4) >> (index % 4 * 2) & 3U;
  }

  [[nodiscard]] bool is_overrun() const { return used_ > bytes_.size(); }
  [[nodiscard]] bool is_used_up() const { return used_ == bytes_.size(); }

 private:
  std::string_view bytes_;
  std::size_t used_ = 0;
};

void read_group(Stream& stream, std::size_t bits, std::uint8_t* deltas) {
  if (bits == 0) return;
  const std::size_t start = stream.skip(group_size * bits / 8);
  const unsigned all_ones = (1U << bits) - 1;
  for (std::size_t i = 0; i < group_size; ++i) {
    const std::size_t before = i * bits % 8;
    const unsigned value =
        stream.at(start + i * bits / 8) >> (bits == 1 ? before : 8 - bits - before) & all_ones;
    // All ones stands for a larger value, which follows the group.
    deltas[i] = value == all_ones && bits < 8 ? stream.next() : value;
  }
}

Column read_column(Stream& stream, unsigned control, std::size_t count) {
  constexpr unsigned all_zero = 2;
  constexpr unsigned verbatim = 3;
  constexpr std::array<std::size_t, 5> widths{0, 1, 2, 4, 8};
  Column column{};
  if (control == verbatim) std::generate_n(column.begin(), count, [&] { return stream.next(); });
  if (control == verbatim || control == all_zero) return column;
  const std::size_t groups = (count + group_size - 1) / group_size;
  const std::size_t codes = stream.skip((groups + 3) / 4);
  for (std::size_t group = 0; group < groups; ++group) {
    read_group(stream, widths[control + stream.code(codes, group)], &column[group * group_size]);
  }
  return column;
}

/// Adds each `bits`-wide part of `delta`, whose lowest bit is its sign, to that part of `word`.
std::uint32_t added_by_parts(std::uint32_t word, std::uint32_t delta, unsigned bits) {
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t part = delta >> shift & mask;
    const std::uint32_t step = part % 2 == 0 ? part / 2 : ~(part / 2);
    sum |= (((word >> shift) + step) & mask) << shift;
  }
  return sum;
}

bool is_mode(std::uint8_t mode) {
  return mode <= 1 || mode % 16 == 2;
}

std::uint32_t advanced(std::uint32_t word, std::uint32_t delta, std::uint8_t mode) {
  if (mode <= 1) return added_by_parts(word, delta, mode == 0 ? 8 : 16);
  return word ^ std::rotr(delta, mode / 16);
}

template <class Level>
void to_rgba(std::span<char> elements) {
  constexpr std::int64_t white = (1 << (8 * sizeof(Level))) - 1;
  std::array<Level, 4> levels{};
  for (std::size_t at = 0; at + sizeof levels <= elements.size(); at += sizeof levels) {
    std::memcpy(levels.data(), &elements[at], sizeof levels);
    const auto chroma = [](int level) { return level > white / 2 ? level - white - 1 : level; };
    const std::int64_t orange = chroma(levels[1]);
    const std::int64_t green = chroma(levels[2]);
    // Alpha's highest bit is a mark that shows how many bits the others use.
    const std::int64_t mark = std::bit_floor(levels[3] | 1U);
    const std::int64_t full = 2 * mark - 1;
    const std::int64_t alpha = levels[3] % mark;
    const auto widened = [&](std::int64_t level) {
      return static_cast<Level>(std::clamp<std::int64_t>((level * white + full / 2) / full, 0, white));
    };
    levels = {widened(levels[0] + orange - green), widened(levels[0] + green),
              widened(levels[0] - orange - green), widened(2 * alpha + alpha % 2)};
    std::memcpy(&elements[at], levels.data(), sizeof levels);
  }
}

}  // namespace

bool is_meshopt_v1(std::string_view packed) {
  return packed.starts_with('\xa1');
}

bool unpack_meshopt_v1(std::string_view packed, std::size_t stride, std::span<char> out) {
  // The tail holds the element that the first deltas start from, then a mode for each four-byte word of it.
  const std::size_t words = stride / 4;
  const std::size_t padded_tail = std::max<std::size_t>(stride + words, 24);
  if (packed.size() < 1 + padded_tail) return false;
  const std::string_view modes = packed.substr(packed.size() - words);
  if (!std::all_of(modes.begin(), modes.end(), is_mode)) return false;
  std::array<std::uint32_t, 64> latest{};
  std::memcpy(latest.data(), modes.data() - stride, stride);

  Stream stream(packed.substr(1, packed.size() - 1 - padded_tail));
  const std::size_t total = out.size() / stride;
  const std::size_t block = std::min(8192 / stride / group_size * group_size, most_in_block);
  for (std::size_t first = 0; first < total && !stream.is_overrun(); first += block) {
    const std::size_t count = std::min(block, total - first);
    const std::size_t controls = stream.skip(words);
    for (std::size_t word = 0; word < words; ++word) {
      std::array<std::uint32_t, most_in_block> deltas{};
      for (std::size_t byte = 0; byte < 4; ++byte) {
        const Column column = read_column(stream, stream.code(controls, word * 4 + byte), count);
        for (std::size_t i = 0; i < count; ++i) deltas[i] |= std::uint32_t{column[i]} << (8 * byte);
      }
      for (std::size_t i = 0; i < count; ++i) {
        latest[word] = advanced(latest[word], deltas[i], modes[word]);
        std::memcpy(&out[(first + i) * stride + word * 4], &latest[word], 4);
      }
    }
  }
  return stream.is_used_up();
}

void undo_colour_filter(std::span<char> elements, std::size_t stride) {
  if (stride == 4) return to_rgba<std::uint8_t>(elements);
  to_rgba<std::uint16_t>(elements);
}

}  // namespace troupe::gltf
