#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/wire.hpp"
#include "troupe/schema/definitions.hpp"

// How each kind of atom is spelt and stored. A number's "bits" are what `wire::Field::number` holds.

namespace troupe::schema {

struct AtomTraits {
  enum class Number { none, boolean, real, natural, integer, zigzag };

  Atom::Kind kind;
  std::string_view keyword;      ///< Empty for an enum or a type.
  std::string_view bundle_name;  ///< Likewise.
  std::string_view value_name;   ///< The member that holds one in a bundle's annotation.
  std::string_view typescript;
  wire::Kind wire;
  Number number = Number::none;
  int width = 0;  ///< A number's, in bits.
};

const AtomTraits& traits(Atom::Kind kind);
std::span<const AtomTraits> primitives();
/// Null if there is none.
const AtomTraits* primitive_named(std::string_view keyword);

inline bool is_number(const Atom& atom) {
  return traits(atom.kind).number != AtomTraits::Number::none;
}

/// What an absent number is. An enum that has no 0 takes its first value.
std::uint64_t zero_bits(const Atom& atom);

/// The one way to store that number. Empty if it is out of range.
std::optional<std::uint64_t> canonical_bits(Atom::Kind kind, std::uint64_t bits);

/// With no tag, in both.
void put_number(std::string& out, Atom::Kind kind, std::uint64_t bits);
std::uint64_t take_number(wire::Reader& reader, Atom::Kind kind);

void put_number_field(std::string& out, std::uint32_t id, Atom::Kind kind, std::uint64_t bits);

/// `bits` are canonical. An enum's value that has no name stays a number.
Json number_to_json(const Atom& atom, std::uint64_t bits);
/// Also takes a number that is written in a string.
[[nodiscard]] Result<std::uint64_t> number_from_json(const Atom& atom, const Json& json);

}  // namespace troupe::schema
