#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Protobuf's wire form, with no schema.

namespace troupe::wire {

enum class Kind : std::uint8_t { varint = 0, fixed64 = 1, bytes = 2, fixed32 = 5 };

inline constexpr std::size_t most_varint_bytes = 10;
inline constexpr std::uint32_t most_field_id = (1U << 29) - 1;

constexpr std::uint64_t zigzag(std::int64_t value) {
  return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value) {
  return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

template <class To, class From>
To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

/// Gives the end of what it wrote.
inline char* write_varint(char* out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

void put_varint(std::string& out, std::uint64_t value);
void put_double(std::string& out, double value);
/// Its length, then itself.
void put_bytes(std::string& out, std::string_view bytes);

void put_tag(std::string& out, std::uint32_t id, Kind kind);
void put_varint_field(std::string& out, std::uint32_t id, std::uint64_t value);
void put_double_field(std::string& out, std::uint32_t id, double value);
void put_bytes_field(std::string& out, std::uint32_t id, std::string_view bytes);

/// One occurrence of a field in a message.
struct Field {
  std::uint32_t id = 0;
  Kind kind = Kind::varint;
  std::uint64_t number = 0;  ///< A varint's value, or a fixed one's bits.
  std::string_view bytes;    ///< The content, if that is its kind.
  std::string_view whole;    ///< With its tag.

  [[nodiscard]] double as_double() const { return same_bits<double>(number); }
  [[nodiscard]] float as_float() const { return same_bits<float>(static_cast<std::uint32_t>(number)); }
};

/// Takes from the front of some bytes. At a fault it becomes empty, gives zeros and remembers it, so that a
/// reader checks once.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::uint64_t varint();
  /// Little-endian, of at most 8 bytes.
  std::uint64_t fixed(std::size_t size);
  double real() { return same_bits<double>(fixed(sizeof(double))); }
  /// What `put_bytes` wrote.
  std::string_view bytes() { return take(varint()); }
  /// Empty at the end, and at a fault.
  std::optional<Field> field();

  void fail();

 private:
  std::string_view take(std::uint64_t size);

  std::string_view rest_;
  bool failed_ = false;
};

/// The last occurrence of a field, which is the one that counts if it is singular.
std::optional<Field> find(std::string_view message, std::uint32_t id);

/// The same field's content, which is empty if it is absent.
std::string_view bytes_of(std::string_view message, std::uint32_t id);

/// Likewise for its number.
std::uint64_t number_of(std::string_view message, std::uint32_t id);

/// The items of a list of messages or strings.
std::vector<std::string_view> all_bytes_of(std::string_view message, std::uint32_t id);

/// The items of a list of varints, packed or not.
std::vector<std::uint64_t> all_varints_of(std::string_view message, std::uint32_t id);

}  // namespace troupe::wire
