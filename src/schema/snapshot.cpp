#include "troupe/schema/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/wire.hpp"
#include "schema/changes.hpp"
#include "schema/lookup.hpp"
#include "schema/text_snapshot.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::schema {
namespace {

// The fields of a record, and of the entity in one.
constexpr std::uint32_t record_is_last = 1;
constexpr std::uint32_t record_entity = 2;
constexpr std::uint32_t entity_id = 1;
constexpr std::uint32_t entity_components = 3;

/// It opens with an empty record. Text that opens with a zero byte has another within the next two.
bool is_binary(std::string_view bytes) {
  return bytes.starts_with('\0') && bytes.substr(1, 2).find('\0') == std::string_view::npos;
}

/// Whether it is a message in which those two fields, if they are there, are a number and a message.
bool is_sound(std::string_view bytes, std::uint32_t number_id, std::uint32_t message_id) {
  wire::Reader reader(bytes);
  while (const auto field = reader.field()) {
    if (field->id == number_id && field->kind != wire::Kind::varint) return false;
    if (field->id == message_id && field->kind != wire::Kind::bytes) return false;
  }
  return !reader.failed();
}

Result<Entity> read_entity(std::string_view bytes) {
  if (!is_sound(bytes, entity_id, entity_components)) return failure("", "the entity's bytes are damaged");
  const auto id = static_cast<EntityId>(wire::find(bytes, entity_id).value_or(wire::Field{}).number);
  return unpack(wire::bytes_of(bytes, entity_components)).map([&](Components components) {
    return Entity{id, std::move(components)};
  });
}

Result<std::vector<Entity>> read_binary(std::string_view bytes) {
  std::vector<Entity> entities;
  wire::Reader reader(bytes);
  for (std::size_t number = 1;; ++number) {
    const auto place = [&] { return fmt::format("record {}", number); };
    const std::string_view record = reader.bytes();
    if (reader.failed())
      return failure(place(), "the snapshot ends before its last record", "it may have been cut short");
    if (!is_sound(record, record_is_last, record_entity))
      return failure(place(), "the record's bytes are damaged");
    if (const auto held = wire::find(record, record_entity)) {
      auto entity = read_entity(held->bytes);
      if (!entity) return failure(place(), entity.error().cause);
      entities.push_back(std::move(*entity));
    }
    if (!wire::find(record, record_is_last)) continue;
    if (!reader.empty()) return failure(place(), "there is more after the snapshot's last record");
    return entities;
  }
}

Result<std::vector<Entity>> read_json(const Schema& schema, std::string_view text) {
  const auto values = parse_json_sequence(text);
  if (!values) return failure(values.error());
  if (values->empty()) return failure("", "the file holds nothing", "a snapshot with no entities is []");
  std::vector<Entity> entities;
  for (const Json& value : *values) {
    for (const Json& item : value.array() != nullptr ? std::span(*value.array()) : std::span(&value, 1)) {
      if (item.object() != nullptr && item.find(entity_id_member) == nullptr)
        return failure(fmt::format("line {}", item.line()),
                       "this entity has no " + in_quotes(entity_id_member));
      auto entity = entity_from_json(schema, item);
      if (!entity) return failure(std::move(entity.error()));
      entities.push_back(std::move(*entity));
    }
  }
  return entities;
}

Result<std::vector<Entity>> read_any(const Schema& schema, std::string_view bytes) {
  if (is_binary(bytes)) return read_binary(bytes);
  const std::string text = decode_text(bytes);
  const std::string_view start =
      std::string_view(text).substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (start.starts_with("entity") || start.starts_with('#')) return read_text_snapshot(schema, text);
  if (start.empty() || start.find_first_of("[{/") == 0) return read_json(schema, text);
  return failure("", "this is not a snapshot in the binary, JSON or text form");
}

Result<std::vector<Entity>> with_sound_ids(std::vector<Entity> entities) {
  std::set<EntityId> seen;
  for (const Entity& entity : entities) {
    const auto place = [&] { return fmt::format("entity {}", entity.id); };
    if (entity.id <= 0) return failure(place(), "an entity's id must be above 0");
    if (!seen.insert(entity.id).second) return failure(place(), "two entities have this id");
  }
  return entities;
}

/// How many lists and objects deep it goes.
int depth_of(const Json& json) {
  int inner = 0;
  if (const Json::Array* items = json.array()) {
    for (const Json& item : *items) inner = std::max(inner, depth_of(item));
  } else if (const Json::Object* members = json.object()) {
    for (const JsonMember& member : *members) inner = std::max(inner, depth_of(member.value));
  } else {
    return 0;
  }
  return inner + 1;
}

/// As an item of the outermost list.
Result<std::string> entity_text(const Schema& schema, const Entity& entity, Report& report) {
  const auto json = to_json(schema, entity, &report);
  if (!json) return failure(json.error());
  if (depth_of(*json) >= limits::nesting) {
    return failure("", fmt::format("as JSON it would be nested past the limit of {} levels", limits::nesting),
                   "keep to the binary form");
  }
  std::string text = "\n" + to_text(*json);
  text.pop_back();
  std::string indented;
  for (const char c : text) indented.append(1, c).append(c == '\n' ? 2 : 0, ' ');
  return indented;
}

}  // namespace

Result<std::vector<Entity>> read_snapshot(const Schema& schema, std::string_view bytes) {
  return read_any(schema, bytes).and_then(with_sound_ids);
}

std::string binary_snapshot(std::span<const Entity> entities) {
  std::string bytes;
  wire::put_bytes(bytes, {});
  for (const Entity& entity : entities) {
    std::string held;
    wire::put_varint_field(held, entity_id, static_cast<std::uint64_t>(entity.id));
    wire::put_bytes_field(held, entity_components, pack(entity.components));
    std::string record;
    wire::put_bytes_field(record, record_entity, held);
    wire::put_bytes(bytes, record);
  }
  std::string last;
  wire::put_varint_field(last, record_is_last, 1);
  wire::put_bytes(bytes, last);
  return bytes;
}

Result<std::string> json_snapshot(const Schema& schema, std::span<const Entity> entities, Report& report) {
  std::string text = "[";
  std::set<std::string> told;  // What is true of many entities is told of the first.
  for (const Entity& entity : entities) {
    const std::string place = fmt::format("entity {}", entity.id);
    Report warnings;
    auto item = entity_text(schema, entity, warnings);
    if (!item) {
      prefix_place(item.error(), place);
      return item;
    }
    for (Diagnostic& warning : warnings.items) {
      if (told.insert(to_string(warning)).second)
        prefix_place(report.items.emplace_back(std::move(warning)), place);
    }
    text.append(&entity == entities.data() ? "" : ",").append(*item);
  }
  return text.append(entities.empty() ? "]\n" : "\n]\n");
}

}  // namespace troupe::schema
