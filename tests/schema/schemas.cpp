#include "schemas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "schema/atoms.hpp"

namespace troupe::schema {
namespace {

constexpr std::string_view fixed_part = R"(package game;
import "improbable/standard_library.schema";

enum Wood { OAK = 3; ASH = 4; }
type Note { string text = 1; option<Wood> wood = 2; map<int32, bytes> marks = 3; }
type Tree { option<Tree> next = 1; transient list<int32> ants = 2; list<Tree> forks = 3; }

[Note("a \"box\"\n", Wood.OAK, {-1: "\xff"})]
component Crate {
  id = 1000;
  int32 weight = 1;
  option<string> label = 2;
  list<uint32> sizes = 3;
  map<string, bool> flags = 4;
  Wood wood = 5;
  transient list<EntityId> holders = 7;
  option<Tree> tree = 8;
  option<Entity> contents = 9;
  event Note knocked;
  event improbable.Coordinates fell;
  command Note open(Tree);
}
component Everything { id = 1001; data Fields; event Fields changed; }
component_set Goods { id = 5; components = [Crate, improbable.Position,]; }
)";

std::uint64_t random_bits(Atom::Kind kind, std::mt19937_64& random) {
  const std::uint64_t wide = random() % 8 == 0 ? ~std::uint64_t{0} : random();
  const std::uint64_t bits = (wide >> (64 - traits(kind).width)) >> (random() % 2 == 0 ? 0 : random() % 64);
  // JSON keeps no NaN's payload.
  const wire::Field number{.number = bits};
  if (kind == Atom::Kind::float32 && std::isnan(number.as_float())) return 0x7FC00000;
  if (kind == Atom::Kind::float64 && std::isnan(number.as_double())) return 0x7FF8000000000000;
  return bits;
}

std::string random_atom(std::uint32_t id, const Atom& atom, std::mt19937_64& random, int depth) {
  switch (atom.kind) {
    case Atom::Kind::string: return bytes_field(id, repeated("é\"\n", static_cast<int>(random() % 50)));
    case Atom::Kind::bytes: return bytes_field(id, mutated("some bytes", random));
    case Atom::Kind::type: return bytes_field(id, random_bytes(*atom.type, random, depth - 1));
    case Atom::Kind::entity:
      return bytes_field(
          id, bytes_field(crate_id, random_bytes(sample().component(crate_id)->own, random, depth - 1)));
    default: break;
  }
  std::string field;
  put_number_field(field, id, atom.kind, random_bits(atom.kind, random));
  return field;
}

}  // namespace

const std::string& sample_text() {
  static const std::string text = [] {
    std::vector<std::string_view> atoms = {"Wood", "Note"};
    for (const AtomTraits& primitive : primitives()) atoms.push_back(primitive.keyword);
    std::string fields;
    int id = 0;
    for (const std::string_view atom : atoms) {
      for (const char* shape : {"{0}", "option<{0}>", "list<{0}>", "map<{0}, {0}>"}) {
        id += 3;
        fields += fmt::format("  {} f{} = {};\n", fmt::format(fmt::runtime(shape), atom), id, id);
      }
    }
    return fmt::format("{}type Fields {{\n{}}}\n", fixed_part, fields);
  }();
  return text;
}

const Schema& sample() {
  static const Schema schema = must(compile_text(sample_text()));
  return schema;
}

std::string random_bytes(const Type& type, std::mt19937_64& random, int depth) {
  if (depth == 0) return {};
  std::vector<std::string> occurrences;
  for (const Field& field : type.fields) {
    for (auto count = random() % 3; count > 0; --count) {
      const bool is_map = field.shape == Field::Shape::map;
      const std::string value = random_atom(is_map ? 2 : field.id, field.value, random, depth);
      occurrences.push_back(is_map ? bytes_field(field.id, value + random_atom(1, field.key, random, depth))
                                   : value);
    }
  }
  std::shuffle(occurrences.begin(), occurrences.end(), random);
  return fmt::format("{}", fmt::join(occurrences, ""));
}

}  // namespace troupe::schema
