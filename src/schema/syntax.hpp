#pragma once

#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/schema/definitions.hpp"

namespace troupe::schema {

/// A node of a file's syntax tree. Its children are in the order of the text.
struct Syntax {
  enum class Kind {
    file,         ///< package, then imports, annotations and definitions
    package,      ///< name
    import_line,  ///< string
    enumeration,  ///< name, then annotations and enum values
    enum_value,   ///< name, number
    type,         ///< name, then annotations, types, enums and fields
    component,    ///< name, then its id, data, annotations, fields, events and commands
    set,          ///< name, id, then names
    id,           ///< number
    data,         ///< name
    field,        ///< transient if it is, a name or a collection, name, number
    transient,
    option_of,   ///< name
    list_of,     ///< name
    map_of,      ///< name, name
    event,       ///< name of its type, name
    command,     ///< name of its response, name, name of its request
    annotation,  ///< name or instance
    instance,    ///< name, then values, each after its label if it has one
    label,
    list,  ///< values
    map,   ///< keys and values by turns
    name,
    number,
    string,  ///< Its text has the quotes and escapes.
  };

  Kind kind = Kind::file;
  Place place;
  std::string_view text;
  std::vector<Syntax> children;
};

/// The tree views `text`. Fails at the first fault.
[[nodiscard]] Result<Syntax> parse_syntax(std::string_view text);

}  // namespace troupe::schema
