#include <fmt/core.h>

#include <set>

#include "base/base64.hpp"
#include "schema/atoms.hpp"
#include "schema/lookup.hpp"
#include "schema/objects.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::schema {
namespace {

using Shape = Field::Shape;

/// Turns canonical bytes into JSON.
class Writer {
 public:
  Writer(const Schema& schema, Report* report) : schema_(schema), report_(report) {}

  Result<Json> message(const Type& type, std::string_view bytes) {
    auto values = fields(type, bytes);
    if (!values) return failure(values.error());
    Json::Object object;
    for (const Field& field : type.fields) object.push_back({field.name, shaped(field, (*values)[field.id])});
    return object;
  }

  Result<Json> update(const Component& component, const Update& update) {
    const Type& type = *component.data.type;
    auto values = fields(type, update.fields);
    if (!values) return failure(values.error());
    for (const std::uint32_t id : update.cleared) values->try_emplace(id);
    Json::Object changed;
    for (auto& [id, items] : *values)
      changed.push_back({type.field(id)->name, shaped(*type.field(id), items)});

    Json::Array events;
    for (wire::Reader reader(update.events); const auto occurrence = reader.field();) {
      const Event& event = component.events[occurrence->id - 1];
      auto payload = within(event.name, message(*event.payload.type, occurrence->bytes));
      if (!payload) return payload;
      events.emplace_back(object_of(event.name, std::move(*payload)));
    }
    return object_of("fields", std::move(changed), "events", std::move(events));
  }

 private:
  using Values = std::map<std::uint32_t, Json::Array>;  // By field id.

  static Json shaped(const Field& field, Json::Array& items) {
    return field.shape == Shape::singular ? std::move(items[0]) : Json(std::move(items));
  }

  Result<Values> fields(const Type& type, std::string_view bytes) {
    Values values;
    for (wire::Reader reader(bytes); const auto occurrence = reader.field();) {
      const Field* field = type.field(occurrence->id);
      if (field == nullptr) {
        warn_of_unknown(type, occurrence->id);
      } else if (auto added = add(*field, *occurrence, values[field->id]); !added) {
        return within(field->name, std::move(added.error()));
      }
    }
    return values;
  }

  Result<void> add(const Field& field, const wire::Field& occurrence, Json::Array& items) {
    if (field.shape == Shape::list && is_number(field.value)) {
      for (wire::Reader reader(occurrence.bytes); !reader.empty();)
        items.push_back(number_to_json(field.value, take_number(reader, field.value.kind)));
      return {};
    }
    auto item = field.shape == Shape::map ? entry(field, occurrence.bytes) : atom(field.value, occurrence);
    if (!item) return failure(std::move(item.error()));
    items.push_back(std::move(*item));
    return {};
  }

  Result<Json> entry(const Field& field, std::string_view bytes) {
    auto key = atom(field.key, *wire::find(bytes, map_key));
    if (!key) return key;
    auto value = atom(field.value, *wire::find(bytes, map_value));
    if (!value) return value;
    return object_of("key", std::move(*key), "value", std::move(*value));
  }

  Result<Json> atom(const Atom& atom, const wire::Field& occurrence) {
    switch (atom.kind) {
      case Atom::Kind::string: return Json(occurrence.bytes);
      case Atom::Kind::bytes: return Json(to_base64(occurrence.bytes));
      case Atom::Kind::type: return message(*atom.type, occurrence.bytes);
      case Atom::Kind::entity: return entity(occurrence.bytes);
      default: return number_to_json(atom, occurrence.number);
    }
  }

  Result<Json> entity(std::string_view bytes) {
    Json::Object object;
    for (wire::Reader reader(bytes); const auto held = reader.field();) {
      const auto component = find_component(schema_, held->id);
      if (!component) return failure(component.error());
      auto data = within((*component)->name, message(*(*component)->data.type, held->bytes));
      if (!data) return data;
      object.push_back({(*component)->name, std::move(*data)});
    }
    return object;
  }

  void warn_of_unknown(const Type& type, std::uint32_t id) {
    if (report_ != nullptr && warned_.emplace(&type, id).second)
      report_->warn(type.name, fmt::format("the schema has no field {}, so it is left out", id));
  }

  const Schema& schema_;
  Report* report_;
  std::set<std::pair<const Type*, std::uint32_t>> warned_;
};

}  // namespace

Result<Json> to_json(const Schema& schema, ComponentId id, std::string_view data, Report* report) {
  return normalise(schema, id, data).and_then([&](const std::string& canonical) {
    const Component& component = *schema.component(id);
    return within(component.name, Writer(schema, report).message(*component.data.type, canonical));
  });
}

Result<Json> to_json(const Schema& schema, std::string_view type, std::string_view data, Report* report) {
  return normalise(schema, type, data).and_then([&](const std::string& canonical) {
    return within(type, Writer(schema, report).message(*schema.type(type), canonical));
  });
}

Result<Json> to_json(const Schema& schema, ComponentId id, const Update& update, Report* report) {
  return normalise(schema, id, update).and_then([&](const Update& canonical) {
    const Component& component = *schema.component(id);
    return within(component.name, Writer(schema, report).update(component, canonical));
  });
}

Result<Json> to_json(const Schema& schema, const Entity& entity, Report* report) {
  Json::Object object = object_of(entity_id_member, std::to_string(entity.id));
  for (const auto& [id, data] : entity.components) {
    auto json = to_json(schema, id, data, report);
    if (!json) return json;
    object.push_back({schema.component(id)->name, std::move(*json)});
  }
  return object;
}

}  // namespace troupe::schema
