#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/json.hpp"
#include "troupe/schema/entity.hpp"

// What schema files define. Pointers lead into the same Schema, and last as long as any copy of it.

namespace troupe::schema {

/// Both count from 1.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Place&) const = default;
};

struct Declaration {
  std::string name;  ///< Qualified, for an enum, a type, a component or a set.
  Place place;
  Json::Array annotations;  ///< As a bundle holds them.
};

struct Enum;
struct Type;

/// The type of one value.
struct Atom {
  enum class Kind : std::uint8_t {
    boolean,
    float32,
    float64,
    string,
    bytes,
    int32,
    int64,
    uint32,
    uint64,
    sint32,
    sint64,
    fixed32,
    fixed64,
    sfixed32,
    sfixed64,
    entity_id,
    entity,
    enumeration,
    type,
  };

  Kind kind = Kind::type;
  std::string name;  ///< Qualified, or a primitive's keyword.
  Place place;
  const Enum* enumeration = nullptr;  ///< If that is its kind.
  const Type* type = nullptr;         ///< Likewise.
};

struct Field : Declaration {
  enum class Shape : std::uint8_t { singular, option, list, map };

  std::uint32_t id = 0;
  Shape shape = Shape::singular;
  bool transient = false;
  Atom key;  ///< Of a map.
  Atom value;
};

struct EnumValue : Declaration {
  std::uint32_t number = 0;
};

struct Enum : Declaration {
  std::string outer;              ///< The type that it is nested in, if any.
  std::vector<EnumValue> values;  ///< As they are written.
  std::vector<const EnumValue*> by_number;
  std::vector<const EnumValue*> by_name;

  /// Each is null if there is none.
  [[nodiscard]] const EnumValue* value(std::uint32_t number) const;
  [[nodiscard]] const EnumValue* value(std::string_view wanted) const;
};

struct Type : Declaration {
  std::string outer;
  std::vector<Field> fields;  ///< As they are written.
  std::vector<const Field*> by_id;
  std::vector<const Field*> by_name;

  /// Each is null if there is none.
  [[nodiscard]] const Field* field(std::uint32_t id) const;
  [[nodiscard]] const Field* field(std::string_view wanted) const;
};

struct Event : Declaration {
  Atom payload;
};

struct Command : Declaration {
  Atom request;
  Atom response;
};

struct Component : Declaration {
  ComponentId id = 0;
  Atom data;                        ///< Its `type` is always set. It has a name only after `data T;`.
  Type own;                         ///< The fields that are written in the component itself.
  std::vector<Event> events;        ///< Index 1 is element 0.
  std::vector<Command> commands;    ///< Likewise.
  bool may_hold_transient = false;  ///< Its data has a transient field or an Entity, at some depth.
};

/// A mention of a package, a file or a component.
struct Mention {
  std::string name;
  Place place;
};

struct ComponentSet : Declaration {
  std::uint32_t id = 0;
  std::vector<Mention> components;
};

struct File {
  std::string path;
  Mention package;
  std::vector<Mention> imports;
  std::vector<Enum> enums;  ///< Nested ones too.
  std::vector<Type> types;  ///< Likewise.
  std::vector<Component> components;
  std::vector<ComponentSet> sets;
};

}  // namespace troupe::schema
