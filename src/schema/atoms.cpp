#include "schema/atoms.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "base/bytes.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "schema/lookup.hpp"

namespace troupe::schema {
namespace {

using AtomKind = Atom::Kind;
using Number = AtomTraits::Number;
using Wire = wire::Kind;
using wire::same_bits;

constexpr std::array<AtomTraits, 19> all_traits{{
    {AtomKind::boolean, "bool", "Bool", "boolValue", "boolean", Wire::varint, Number::boolean, 1},
    {AtomKind::float32, "float", "Float", "floatValue", "number", Wire::fixed32, Number::real, 32},
    {AtomKind::float64, "double", "Double", "doubleValue", "number", Wire::fixed64, Number::real, 64},
    {AtomKind::string, "string", "String", "stringValue", "string", Wire::bytes},
    {AtomKind::bytes, "bytes", "Bytes", "bytesValue", "Uint8Array", Wire::bytes},
    {AtomKind::int32, "int32", "Int32", "int32Value", "number", Wire::varint, Number::integer, 32},
    {AtomKind::int64, "int64", "Int64", "int64Value", "bigint", Wire::varint, Number::integer, 64},
    {AtomKind::uint32, "uint32", "Uint32", "uint32Value", "number", Wire::varint, Number::natural, 32},
    {AtomKind::uint64, "uint64", "Uint64", "uint64Value", "bigint", Wire::varint, Number::natural, 64},
    {AtomKind::sint32, "sint32", "Sint32", "int32Value", "number", Wire::varint, Number::zigzag, 32},
    {AtomKind::sint64, "sint64", "Sint64", "int64Value", "bigint", Wire::varint, Number::zigzag, 64},
    {AtomKind::fixed32, "fixed32", "Fixed32", "uint32Value", "number", Wire::fixed32, Number::natural, 32},
    {AtomKind::fixed64, "fixed64", "Fixed64", "uint64Value", "bigint", Wire::fixed64, Number::natural, 64},
    {AtomKind::sfixed32, "sfixed32", "Sfixed32", "int32Value", "number", Wire::fixed32, Number::integer, 32},
    {AtomKind::sfixed64, "sfixed64", "Sfixed64", "int64Value", "bigint", Wire::fixed64, Number::integer, 64},
    {AtomKind::entity_id, "EntityId", "EntityId", "entityIdValue", "bigint", Wire::varint, Number::integer,
     64},
    {AtomKind::entity, "Entity", "Entity", "", "Entity", Wire::bytes},
    {AtomKind::enumeration, "", "", "enumValue", "", Wire::varint, Number::natural, 32},
    {AtomKind::type, "", "", "typeValue", "", Wire::bytes},
}};

constexpr double infinity = std::numeric_limits<double>::infinity();

std::uint64_t most_natural(const AtomTraits& of) {
  return std::numeric_limits<std::uint64_t>::max() >> (64 - of.width);
}

std::int64_t most_integer(const AtomTraits& of) {
  return static_cast<std::int64_t>(most_natural(of) >> 1);
}

/// A 32-bit two's complement number, as the same number in 64 bits.
std::int64_t extend_sign(std::uint64_t bits) {
  return static_cast<std::int32_t>(bits);
}

Json real_to_json(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  return value;
}

std::optional<double> real_in(const Json& json) {
  if (json.number() != nullptr) return *json.number();
  const std::string word = json.string() != nullptr ? lower_case(*json.string()) : "";
  if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (word == "infinity" || word == "inf") return infinity;
  if (word == "-infinity" || word == "-inf") return -infinity;
  return std::nullopt;
}

std::optional<std::uint64_t> real_bits(const AtomTraits& of, const Json& json) {
  constexpr double rounds_to_infinity = 0x1.ffffffp127;  // Half a step past the largest float.
  const auto value = real_in(json);
  if (!value) return std::nullopt;
  if (of.width == 64) return same_bits<std::uint64_t>(*value);
  if (std::isfinite(*value) && std::abs(*value) >= rounds_to_infinity) return std::nullopt;
  return same_bits<std::uint32_t>(static_cast<float>(*value));
}

std::optional<std::uint64_t> bits_of(const AtomTraits& of, const Json& json) {
  if (of.number == Number::real) return real_bits(of, json);
  if (of.number == Number::boolean)
    return json.boolean() != nullptr ? std::optional<std::uint64_t>(*json.boolean()) : std::nullopt;
  if (of.number == Number::natural) return json.uint64() <= most_natural(of) ? json.uint64() : std::nullopt;
  const auto value = json.int64();
  if (!value || *value > most_integer(of) || *value < -most_integer(of) - 1) return std::nullopt;
  if (of.number == Number::zigzag) return wire::zigzag(*value);
  return of.wire == Wire::fixed32 ? static_cast<std::uint32_t>(*value) : static_cast<std::uint64_t>(*value);
}

std::string what_fits(const AtomTraits& of) {
  if (of.number == Number::boolean) return "true or false";
  if (of.number == Number::real) return fmt::format("a number that fits a {}", of.keyword);
  if (of.number == Number::natural) return fmt::format("a whole number from 0 to {}", most_natural(of));
  return fmt::format("a whole number from {} to {}", -most_integer(of) - 1, most_integer(of));
}

Result<std::uint64_t> number_named(const Enum& enumeration, std::string_view name) {
  if (const EnumValue* value = enumeration.value(name)) return value->number;
  return failure("", fmt::format("{} has no value {}", enumeration.name, in_quotes(name)),
                 suggest(name, enumeration.values));
}

/// "007" as "7", which JSON can read.
std::string without_leading_zeros(std::string text) {
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  std::size_t last = first;
  while (last + 1 < text.size() && text[last] == '0' && text[last + 1] >= '0' && text[last + 1] <= '9')
    ++last;
  return text.erase(first, last - first);
}

}  // namespace

const AtomTraits& traits(AtomKind kind) {
  return all_traits[static_cast<std::size_t>(kind)];
}

std::span<const AtomTraits> primitives() {
  return std::span(all_traits).first(static_cast<std::size_t>(AtomKind::enumeration));
}

const AtomTraits* primitive_named(std::string_view keyword) {
  for (const AtomTraits& primitive : primitives()) {
    if (primitive.keyword == keyword) return &primitive;
  }
  return nullptr;
}

std::uint64_t zero_bits(const Atom& atom) {
  const Enum* enumeration = atom.enumeration;
  if (enumeration == nullptr || enumeration->values.empty() || enumeration->value(0U) != nullptr) return 0;
  return enumeration->values[0].number;
}

std::optional<std::uint64_t> canonical_bits(AtomKind kind, std::uint64_t bits) {
  if (kind == AtomKind::boolean) return bits != 0 ? 1 : 0;
  const bool fits = bits <= most_natural(traits(kind));
  // Some writers give a negative int32 five bytes and not ten.
  const auto extended = static_cast<std::uint64_t>(extend_sign(bits));
  if (kind == AtomKind::int32 && (fits || bits == extended)) return extended;
  return fits ? std::optional(bits) : std::nullopt;
}

void put_number(std::string& out, AtomKind kind, std::uint64_t bits) {
  const AtomTraits& of = traits(kind);
  if (of.wire == Wire::varint) return wire::put_varint(out, bits);
  append_little_endian(out, static_cast<std::int64_t>(bits), of.width / 8);
}

std::uint64_t take_number(wire::Reader& reader, AtomKind kind) {
  const AtomTraits& of = traits(kind);
  return of.wire == Wire::varint ? reader.varint() : reader.fixed(of.width / 8);
}

void put_number_field(std::string& out, std::uint32_t id, AtomKind kind, std::uint64_t bits) {
  wire::put_tag(out, id, traits(kind).wire);
  put_number(out, kind, bits);
}

Json number_to_json(const Atom& atom, std::uint64_t bits) {
  switch (atom.kind) {
    case AtomKind::boolean: return bits != 0;
    case AtomKind::float32: return real_to_json(widen(same_bits<float>(static_cast<std::uint32_t>(bits))));
    case AtomKind::float64: return real_to_json(same_bits<double>(bits));
    case AtomKind::entity_id: return std::to_string(static_cast<std::int64_t>(bits));
    case AtomKind::int32:
    case AtomKind::sfixed32: return Json::exact(extend_sign(bits));
    case AtomKind::int64:
    case AtomKind::sfixed64: return Json::exact(static_cast<std::int64_t>(bits));
    case AtomKind::sint32:
    case AtomKind::sint64: return Json::exact(wire::unzigzag(bits));
    default: break;
  }
  const EnumValue* named =
      atom.enumeration != nullptr ? atom.enumeration->value(static_cast<std::uint32_t>(bits)) : nullptr;
  return named != nullptr ? Json(named->name) : Json::exact(bits);
}

Result<std::uint64_t> number_from_json(const Atom& atom, const Json& json) {
  const std::string* text = json.string();
  if (text != nullptr && atom.enumeration != nullptr) return number_named(*atom.enumeration, *text);
  const AtomTraits& of = traits(atom.kind);
  const Json value = text != nullptr ? parse_json(without_leading_zeros(*text)).value_or(json) : json;
  if (const auto bits = bits_of(of, value)) return *bits;
  const std::string wanted = atom.enumeration != nullptr ? "a value of " + atom.name : what_fits(of);
  return failure("", fmt::format("this is {}, but must be {}", describe(value), wanted));
}

}  // namespace troupe::schema
