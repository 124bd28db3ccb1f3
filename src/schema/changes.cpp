#include "schema/changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wire.hpp"

namespace troupe::schema {
namespace {

/// In order, each once.
std::vector<std::uint32_t> ids_in(std::string_view message, std::vector<std::uint32_t> ids = {}) {
  for (wire::Reader reader(message); const auto field = reader.field();) {
    if (ids.empty() || ids.back() != field->id) ids.push_back(field->id);
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::vector<std::uint32_t> without_those_in(std::string_view message, std::vector<std::uint32_t> ids) {
  const std::vector<std::uint32_t> present = ids_in(message);
  std::erase_if(ids,
                [&](std::uint32_t id) { return std::binary_search(present.begin(), present.end(), id); });
  return ids;
}

}  // namespace

std::string pack(const Components& components) {
  std::string message;
  for (const auto& [id, data] : components) wire::put_bytes_field(message, id, data);
  return message;
}

Result<Components> unpack(std::string_view message) {
  Components components;
  wire::Reader reader(message);
  while (const auto field = reader.field()) {
    if (field->kind != wire::Kind::bytes)
      return failure(fmt::format("component {}", field->id), "this is a number, but must be a message");
    components[field->id] = field->bytes;
  }
  if (reader.failed()) return failure("", "the entity's bytes are damaged or cut short");
  return components;
}

void apply(const Update& update, std::string& data) {
  const std::vector<std::uint32_t> replaced = ids_in(update.fields, update.cleared);
  if (replaced.empty()) return;
  std::vector<wire::Field> fields;
  for (wire::Reader reader(data); const auto field = reader.field();) {
    if (!std::binary_search(replaced.begin(), replaced.end(), field->id)) fields.push_back(*field);
  }
  for (wire::Reader reader(update.fields); const auto field = reader.field();) fields.push_back(*field);
  std::stable_sort(fields.begin(), fields.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  std::string result;
  for (const wire::Field& field : fields) result += field.whole;
  data = std::move(result);
}

void tidy_cleared(Update& update) {
  if (update.cleared.empty()) return;
  update.cleared = without_those_in(update.fields, ids_in({}, std::move(update.cleared)));
}

void merge(Update& earlier, const Update& later) {
  apply(later, earlier.fields);
  earlier.events += later.events;
  earlier.cleared.insert(earlier.cleared.end(), later.cleared.begin(), later.cleared.end());
  tidy_cleared(earlier);
}

Update replacement(std::string_view before, std::string_view after) {
  return {.fields = std::string(after), .cleared = without_those_in(after, ids_in(before))};
}

}  // namespace troupe::schema
