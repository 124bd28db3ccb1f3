#include "troupe/schema/schema.hpp"

#include <algorithm>

#include "schema/contents.hpp"
#include "schema/library.hpp"
#include "schema/unit.hpp"

namespace troupe::schema {
namespace {

template <class Map, class Key>
typename Map::mapped_type find_or_null(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : nullptr;
}

template <class Member, class Pointer, class Key>
const Member* find_sorted(const std::vector<const Member*>& index, Pointer key, Key wanted) {
  const auto found = std::partition_point(index.begin(), index.end(),
                                          [&](const Member* each) { return each->*key < wanted; });
  return found != index.end() && (*found)->*key == wanted ? *found : nullptr;
}

/// A file that two roots both hold counts once.
std::optional<std::vector<Unit>> parse_all(std::span<const Source> sources, Report& report) {
  const std::size_t earlier_errors = report.count(Severity::error);
  std::vector<Unit> units;
  std::map<std::string, const Source*> by_path;
  for (const Source& source : sources) {
    auto unit = parse(source, report);
    if (!unit) continue;
    const auto [first, is_new] = by_path.emplace(unit->file.path, &source);
    if (is_new) {
      units.push_back(std::move(*unit));
    } else if (first->second->text != source.text) {
      Findings(unit->origin, report)
          .error({}, "an earlier root has a different " + first->first, "rename or remove one of them");
    }
  }
  return report.count(Severity::error) == earlier_errors ? std::optional(std::move(units)) : std::nullopt;
}

std::optional<Schema> compile_with(Library wanted, std::span<const Source> sources, Report& report) {
  auto units = parse_all(sources, report);
  if (!units) return std::nullopt;
  add_library(*units, wanted, report);
  return link(std::move(*units), report);
}

}  // namespace

const EnumValue* Enum::value(std::uint32_t number) const {
  return find_sorted(by_number, &EnumValue::number, number);
}

const EnumValue* Enum::value(std::string_view wanted) const {
  return find_sorted(by_name, &EnumValue::name, wanted);
}

const Field* Type::field(std::uint32_t id) const {
  return find_sorted(by_id, &Field::id, id);
}

const Field* Type::field(std::string_view wanted) const {
  return find_sorted(by_name, &Field::name, wanted);
}

std::span<const File> Schema::files() const {
  return contents_->files;
}

const Component* Schema::component(ComponentId id) const {
  return find_or_null(contents_->components_by_id, id);
}

const Component* Schema::component(std::string_view qualified) const {
  return find_or_null(contents_->components, qualified);
}

const Type* Schema::type(std::string_view qualified) const {
  return find_or_null(contents_->types, qualified);
}

std::optional<Schema> compile(std::span<const Source> sources, Report& report) {
  return compile_with(Library::standard, sources, report);
}

std::optional<Schema> compile_for_world(std::span<const Source> sources, Report& report) {
  return compile_with(Library::whole_world, sources, report);
}

Result<Schema> compile(std::span<const Source> sources) {
  Report report;
  return as_result(compile(sources, report), report);
}

Result<Schema> compile_for_world(std::span<const Source> sources) {
  Report report;
  return as_result(compile_for_world(sources, report), report);
}

}  // namespace troupe::schema
