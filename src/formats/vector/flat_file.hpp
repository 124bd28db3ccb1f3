#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/vector/schema.hpp"

namespace troupe::vector {

/// A FlatBuffer that verifies each part as it is read, so that damage to one part leaves the others readable.
/// A read that fails gives an empty result.
class FlatFile {
 public:
  using Table = flatbuffers::Table;

  /// The slots of the tables that hold the keys.
  static constexpr std::size_t clips_slot = 0;
  static constexpr std::size_t name_slot = 0;
  static constexpr std::size_t tracks_slot = 1;

  struct List {
    const std::uint8_t* data = nullptr;
    std::size_t size = 0;
    Type type = Type::table;
  };

  /// `bytes` must be under FlatBuffers' own limit of 2 GiB.
  explicit FlatFile(std::string_view bytes);

  const Table* root();
  const Table* table(const Table& parent, std::size_t slot);
  const Table* table(const List& list, std::size_t index);
  std::optional<double> number(const Table& table, std::size_t slot, const Field& field);
  std::optional<std::string_view> text(const Table& table, std::size_t slot);
  /// One that is absent has no elements.
  std::optional<List> list(const Table& table, std::size_t slot, Type type);

  static double number(const List& list, std::size_t index);
  static bool has(const Table& table, std::size_t slot) { return table.CheckField(offset_of(slot)); }
  static std::size_t slot_count(const Table& table);
  static flatbuffers::voffset_t offset_of(std::size_t slot) {
    return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(slot));
  }

  /// Parts of a file may be shared, so a small one can stand for an immense one. Reads fail once they have
  /// given far more values than the file has room for.
  [[nodiscard]] bool exhausted() const { return values_left_ == 0; }

 private:
  [[nodiscard]] const std::uint8_t* start() const {
    return reinterpret_cast<const std::uint8_t*>(words_.data());
  }
  const std::uint8_t* follow(const std::uint8_t* base, std::size_t offset);
  const std::uint8_t* follow(const Table& table, std::size_t slot);
  const Table* table_at(const std::uint8_t* place);
  bool spend(std::size_t values);

  std::vector<std::uint64_t> words_;  // A copy, because the caller's bytes need not be aligned.
  flatbuffers::Verifier verifier_;
  std::size_t values_left_;
};

}  // namespace troupe::vector
