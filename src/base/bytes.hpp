#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

inline void append_little_endian(std::string& bytes, std::int64_t value, int size) {
  for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
}

/// Takes from the front of some bytes. Past their end it gives zeros and remembers it, so that a reader
/// checks once.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] bool ran_out() const { return ran_out_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::uint32_t peek() const { return empty() ? 0 : static_cast<unsigned char>(rest_[0]); }

  /// As many of them as there are.
  std::string_view take(std::size_t size) {
    ran_out_ = ran_out_ || size > rest_.size();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::uint32_t byte() { return big(1); }

  /// `size` is at most 4, in both.
  std::uint32_t big(std::size_t size) {
    std::uint32_t value = 0;
    for (const unsigned char each : take(size)) value = value << 8 | each;
    return value;
  }
  std::uint32_t little(std::size_t size) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= byte() << (8 * i);
    return value;
  }

 private:
  std::string_view rest_;
  bool ran_out_ = false;
};

}  // namespace troupe
