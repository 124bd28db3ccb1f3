#include "formats/vector/flat_file.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace troupe::vector {
namespace {

using flatbuffers::uoffset_t;
using flatbuffers::voffset_t;

constexpr std::size_t spare_values = 500'000;
constexpr std::size_t values_per_table = 8;
constexpr std::size_t characters_per_value = 16;
constexpr uoffset_t unlimited = std::numeric_limits<uoffset_t>::max();

std::size_t size_of(Type type) {
  return with_stored_type(type, [](auto zero) { return sizeof zero; });
}

double number_at(const std::uint8_t* place, Type type) {
  return with_stored_type(type, [place](auto value) {
    std::memcpy(&value, place, sizeof value);
    return static_cast<double>(flatbuffers::EndianScalar(value));
  });
}

}  // namespace

FlatFile::FlatFile(std::string_view bytes)
    : words_(bytes.size() / sizeof(std::uint64_t) + 1),
      verifier_(start(), bytes.size(), unlimited, unlimited),
      values_left_(bytes.size() + spare_values) {
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(words_.data()));
}

const FlatFile::Table* FlatFile::root() {
  return table_at(follow(start(), 0));
}

const FlatFile::Table* FlatFile::table(const Table& parent, std::size_t slot) {
  return table_at(follow(parent, slot));
}

const FlatFile::Table* FlatFile::table(const List& list, std::size_t index) {
  return table_at(follow(list.data, index * sizeof(uoffset_t)));
}

std::optional<double> FlatFile::number(const Table& table, std::size_t slot, const Field& field) {
  const bool sound = with_stored_type(field.type, [&](auto zero) {
    return table.VerifyField<decltype(zero)>(verifier_, offset_of(slot), sizeof zero);
  });
  if (!sound) return std::nullopt;
  return has(table, slot) ? number_at(table.GetAddressOf(offset_of(slot)), field.type) : field.fallback;
}

std::optional<std::string_view> FlatFile::text(const Table& table, std::size_t slot) {
  const auto* text = reinterpret_cast<const flatbuffers::String*>(follow(table, slot));
  if (text == nullptr || !verifier_.VerifyString(text)) return std::nullopt;
  if (!spend(text->size() / characters_per_value)) return std::nullopt;
  return std::string_view(text->c_str(), text->size());
}

std::optional<FlatFile::List> FlatFile::list(const Table& table, std::size_t slot, Type type) {
  if (!has(table, slot)) return List{};
  const std::uint8_t* place = follow(table, slot);
  if (place == nullptr || !verifier_.VerifyVectorOrString(place, size_of(type))) return std::nullopt;
  const std::size_t size = flatbuffers::ReadScalar<uoffset_t>(place);
  if (!spend(size)) return std::nullopt;
  return List{place + sizeof(uoffset_t), size, type};
}

double FlatFile::number(const List& list, std::size_t index) {
  return number_at(list.data + index * size_of(list.type), list.type);
}

std::size_t FlatFile::slot_count(const Table& table) {
  const auto bytes = flatbuffers::ReadScalar<voffset_t>(table.GetVTable());
  return static_cast<std::size_t>(std::max(bytes - offset_of(0), 0)) / sizeof(voffset_t);
}

const std::uint8_t* FlatFile::follow(const std::uint8_t* base, std::size_t offset) {
  const std::size_t place = static_cast<std::size_t>(base - start()) + offset;
  const uoffset_t distance = verifier_.VerifyOffset(place);
  return distance != 0 ? start() + place + distance : nullptr;
}

const std::uint8_t* FlatFile::follow(const Table& table, std::size_t slot) {
  const voffset_t offset = table.GetOptionalFieldOffset(offset_of(slot));
  return offset != 0 ? follow(reinterpret_cast<const std::uint8_t*>(&table), offset) : nullptr;
}

const FlatFile::Table* FlatFile::table_at(const std::uint8_t* place) {
  if (place == nullptr || !spend(values_per_table) || !verifier_.VerifyTableStart(place)) return nullptr;
  verifier_.EndTable();
  return reinterpret_cast<const Table*>(place);
}

bool FlatFile::spend(std::size_t values) {
  values_left_ -= std::min(values, values_left_);
  return !exhausted();
}

}  // namespace troupe::vector
