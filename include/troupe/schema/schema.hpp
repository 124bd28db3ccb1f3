#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/json.hpp"
#include "troupe/schema/definitions.hpp"
#include "troupe/schema/entity.hpp"

namespace troupe::schema {

struct Source {
  std::string path;  ///< From its root, as an import spells it.
  std::string text;
  std::string origin;  ///< What messages call the file, if not `path`.
};

/// Compiled schema files. It never changes, and a copy is as cheap as a pointer.
class Schema {
 public:
  struct Contents;
  explicit Schema(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  /// In order of path.
  [[nodiscard]] std::span<const File> files() const;

  /// Each is null if there is none.
  [[nodiscard]] const Component* component(ComponentId id) const;
  [[nodiscard]] const Component* component(std::string_view qualified) const;
  [[nodiscard]] const Type* type(std::string_view qualified) const;

 private:
  std::shared_ptr<const Contents> contents_;
};

/// The standard library and the system components are always compiled in. Troupe's other files are there
/// for any source that imports them.
[[nodiscard]] Result<Schema> compile(std::span<const Source> sources);

/// The same, but every error and warning goes to `report`.
[[nodiscard]] std::optional<Schema> compile(std::span<const Source> sources, Report& report);

/// With every `troupe/*.schema` too.
[[nodiscard]] Result<Schema> compile_for_world(std::span<const Source> sources);
[[nodiscard]] std::optional<Schema> compile_for_world(std::span<const Source> sources, Report& report);

/// The schema bundle, in the layout that has `schemaFiles`.
Json bundle_of(const Schema& schema);
[[nodiscard]] Result<Schema> read_bundle(const Json& bundle);

}  // namespace troupe::schema
