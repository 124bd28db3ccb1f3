#include "base/wire.hpp"

#include <array>

#include "base/bytes.hpp"

namespace troupe::wire {

void put_varint(std::string& out, std::uint64_t value) {
  std::array<char, most_varint_bytes> bytes{};
  out.append(bytes.data(), write_varint(bytes.data(), value) - bytes.data());
}

void put_double(std::string& out, double value) {
  append_little_endian(out, same_bits<std::int64_t>(value), sizeof value);
}

void put_bytes(std::string& out, std::string_view bytes) {
  put_varint(out, bytes.size());
  out += bytes;
}

void put_tag(std::string& out, std::uint32_t id, Kind kind) {
  put_varint(out, std::uint64_t{id} << 3 | static_cast<std::uint64_t>(kind));
}

void put_varint_field(std::string& out, std::uint32_t id, std::uint64_t value) {
  put_tag(out, id, Kind::varint);
  put_varint(out, value);
}

void put_double_field(std::string& out, std::uint32_t id, double value) {
  put_tag(out, id, Kind::fixed64);
  put_double(out, value);
}

void put_bytes_field(std::string& out, std::uint32_t id, std::string_view bytes) {
  put_tag(out, id, Kind::bytes);
  put_bytes(out, bytes);
}

void Reader::fail() {
  failed_ = true;
  rest_.remove_prefix(rest_.size());
}

std::uint64_t Reader::varint() {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < std::min(rest_.size(), most_varint_bytes); ++i) {
    const auto byte = static_cast<std::uint8_t>(rest_[i]);
    value |= std::uint64_t{byte & 0x7FU} << (7 * i);
    if (byte < 0x80) {
      rest_.remove_prefix(i + 1);
      return value;
    }
  }
  fail();
  return 0;
}

std::string_view Reader::take(std::uint64_t size) {
  if (size > rest_.size()) {
    fail();
    return {};
  }
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::uint64_t Reader::fixed(std::size_t size) {
  const std::string_view taken = take(size);
  std::uint64_t value = 0;  // Every machine that Troupe runs on is little-endian.
  if (!taken.empty()) std::memcpy(&value, taken.data(), taken.size());
  return value;
}

std::optional<Field> Reader::field() {
  if (empty()) return std::nullopt;
  const std::string_view start = rest_;
  const std::uint64_t tag = varint();
  if (tag >> 3 == 0 || tag >> 3 > most_field_id) fail();
  Field field{.id = static_cast<std::uint32_t>(tag >> 3), .kind = static_cast<Kind>(tag & 7)};
  switch (field.kind) {
    case Kind::varint: field.number = varint(); break;
    case Kind::fixed64: field.number = fixed(8); break;
    case Kind::fixed32: field.number = fixed(4); break;
    case Kind::bytes: field.bytes = bytes(); break;
    default: fail();
  }
  if (failed_) return std::nullopt;
  field.whole = start.substr(0, start.size() - rest_.size());
  return field;
}

std::optional<Field> find(std::string_view message, std::uint32_t id) {
  std::optional<Field> last;
  for (Reader reader(message); const auto field = reader.field();) {
    if (field->id == id) last = field;
  }
  return last;
}

std::string_view bytes_of(std::string_view message, std::uint32_t id) {
  return find(message, id).value_or(Field{}).bytes;
}

std::uint64_t number_of(std::string_view message, std::uint32_t id) {
  return find(message, id).value_or(Field{}).number;
}

std::vector<std::string_view> all_bytes_of(std::string_view message, std::uint32_t id) {
  std::vector<std::string_view> items;
  for (Reader reader(message); const auto field = reader.field();) {
    if (field->id == id) items.push_back(field->bytes);
  }
  return items;
}

std::vector<std::uint64_t> all_varints_of(std::string_view message, std::uint32_t id) {
  std::vector<std::uint64_t> items;
  for (Reader reader(message); const auto field = reader.field();) {
    if (field->id != id) continue;
    if (field->kind == Kind::varint) items.push_back(field->number);
    for (Reader packed(field->bytes); !packed.empty();) items.push_back(packed.varint());
  }
  return items;
}

}  // namespace troupe::wire
