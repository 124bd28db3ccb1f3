#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/changes.hpp"
#include "schema/lookup.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::schema {
namespace {

using Shape = Field::Shape;

tl::unexpected<Diagnostic> must_be(const Json& json, std::string_view wanted) {
  return failure("", fmt::format("this is {}, but must be {}", describe(json), wanted));
}

template <class Member>
tl::unexpected<Diagnostic> no_such(std::string_view noun, std::string_view name,
                                   const std::vector<Member>& members) {
  return failure("", fmt::format("there is no {} {}", noun, in_quotes(name)), suggest(name, members));
}

/// Fails if `object` is no object, or has a member with another name than these two.
Result<void> check_members(const Json& object, std::string_view first, std::string_view second) {
  const std::string both = fmt::format(R"("{}" and "{}")", first, second);
  if (object.object() == nullptr) return must_be(object, "an object with " + both);
  for (const JsonMember& member : *object.object()) {
    if (member.name != first && member.name != second)
      return failure("", fmt::format("there is {}, where only {} belong", in_quotes(member.name), both));
  }
  return {};
}

/// Turns JSON into bytes that have yet to be normalised.
class Reader {
 public:
  explicit Reader(const Schema& schema) : schema_(schema) {}

  /// The line of the value that was looked at last, which after a failure is the faulty one.
  [[nodiscard]] std::uint32_t line() const { return line_; }

  /// The ids of the collections that are given as empty go to `emptied`.
  Result<std::string> message(const Type& type, const Json& json,
                              std::vector<std::uint32_t>* emptied = nullptr) {
    if (look_at(json).object() == nullptr) return must_be(json, "an object");
    std::string out;
    for (const JsonMember& member : *json.object()) {
      look_at(member.value);
      const Field* known = type.field(member.name);
      if (known == nullptr) return no_such("field", member.name, type.fields);
      const std::size_t before = out.size();
      if (auto written = field(*known, member.value, out); !written)
        return within(member.name, std::move(written.error()));
      if (emptied != nullptr && out.size() == before) emptied->push_back(known->id);
    }
    return out;
  }

  Result<Components> components(const Json& json, std::string_view skipped = {}) {
    if (look_at(json).object() == nullptr) return must_be(json, "an object with a member for each component");
    Components all;
    for (const JsonMember& member : *json.object()) {
      if (!skipped.empty() && equal_ignoring_case(member.name, skipped)) continue;
      look_at(member.value);
      const auto component = find_component(schema_, member.name);
      if (!component) return failure(component.error());
      auto data = message(*(*component)->data.type, member.value);
      if (!data) return within(member.name, std::move(data.error()));
      all[(*component)->id] = std::move(*data);
    }
    return all;
  }

  Result<Update> update(const Component& component, const Json& json) {
    if (const auto checked = check_members(json, "fields", "events"); !checked)
      return failure(checked.error());
    Update update;
    if (const Json* changed = json.find("fields")) {
      auto fields = message(*component.data.type, *changed, &update.cleared);
      if (!fields) return failure(fields.error());
      update.fields = std::move(*fields);
    }
    if (const Json* list = json.find("events")) {
      if (const auto written = events(component.events, *list, update.events); !written)
        return failure(written.error());
    }
    return update;
  }

 private:
  const Json& look_at(const Json& json) {
    line_ = json.line();
    return json;
  }

  Result<void> events(const std::vector<Event>& known, const Json& list, std::string& out) {
    if (list.array() == nullptr) return must_be(list, "a list of events");
    for (const Json& item : *list.array()) {
      if (item.object() == nullptr) return must_be(item, "an object that names an event");
      for (const JsonMember& member : *item.object()) {
        const auto event = std::find_if(known.begin(), known.end(),
                                        [&](const Event& each) { return each.name == member.name; });
        if (event == known.end()) return no_such("event", member.name, known);
        const auto index = static_cast<std::uint32_t>(event - known.begin() + 1);
        if (auto written = atom(index, event->payload, member.value, out); !written)
          return within(member.name, std::move(written));
      }
    }
    return {};
  }

  Result<void> field(const Field& field, const Json& json, std::string& out) {
    if (field.shape == Shape::singular) return atom(field.id, field.value, json, out);
    if (json.is_null()) return {};
    const Json::Array* items = json.array();
    if (field.shape == Shape::option && items == nullptr) return atom(field.id, field.value, json, out);
    if (items == nullptr) return must_be(json, "a list");
    if (field.shape == Shape::option && items->size() > 1)
      return failure("", fmt::format("an option holds one item at most, but this has {}", items->size()));
    for (std::size_t i = 0; i < items->size(); ++i) {
      const Json& item = look_at((*items)[i]);
      auto written =
          field.shape == Shape::map ? entry(field, item, out) : atom(field.id, field.value, item, out);
      if (!written) return within(element(i), std::move(written));
    }
    return {};
  }

  Result<void> entry(const Field& field, const Json& json, std::string& out) {
    if (auto checked = check_members(json, "key", "value"); !checked) return checked;
    if (json.object()->size() != 2) return failure("", R"(a map's entry needs both "key" and "value")");
    std::string both;
    if (auto key = atom(map_key, field.key, *json.find("key"), both); !key)
      return within("key", std::move(key));
    if (auto value = atom(map_value, field.value, *json.find("value"), both); !value)
      return within("value", std::move(value));
    wire::put_bytes_field(out, field.id, both);
    return {};
  }

  Result<void> atom(std::uint32_t id, const Atom& atom, const Json& json, std::string& out) {
    look_at(json);
    if (!is_number(atom))
      return content(atom, json).map([&](const std::string& bytes) {
        wire::put_bytes_field(out, id, bytes);
      });
    return number_from_json(atom, json).map([&](std::uint64_t bits) {
      put_number_field(out, id, atom.kind, bits);
    });
  }

  Result<std::string> content(const Atom& atom, const Json& json) {
    if (atom.kind == Atom::Kind::type) return message(*atom.type, json);
    if (atom.kind == Atom::Kind::entity) return components(json).map(pack);
    if (json.string() == nullptr) return must_be(json, "a string");
    if (atom.kind == Atom::Kind::string) return *json.string();
    if (auto bytes = from_base64(*json.string())) return std::move(*bytes);
    return must_be(json, "base64");
  }

  const Schema& schema_;
  std::uint32_t line_ = 0;
};

/// Runs `read` with a reader, and gives a failure the line where it happened.
template <class Read>
auto read_with_lines(const Schema& schema, const Read& read) {
  Reader reader(schema);
  auto result = read(reader);
  if (!result && reader.line() != 0) prefix_place(result.error(), fmt::format("line {}", reader.line()));
  return result;
}

Result<EntityId> id_of(const Json& entity) {
  const Json* id = entity.find(entity_id_member);
  if (id == nullptr) return 0;
  auto bits = within(entity_id_member, number_from_json({Atom::Kind::entity_id}, *id));
  if (!bits && id->line() != 0) prefix_place(bits.error(), fmt::format("line {}", id->line()));
  return bits.map([](std::uint64_t value) { return static_cast<EntityId>(value); });
}

}  // namespace

Result<std::string> from_json(const Schema& schema, ComponentId id, const Json& json) {
  const auto component = find_component(schema, id);
  if (!component) return failure(component.error());
  const auto read = [&](Reader& reader) {
    return within((*component)->name, reader.message(*(*component)->data.type, json));
  };
  return read_with_lines(schema, read).and_then([&](const std::string& data) {
    return normalise(schema, id, data);
  });
}

Result<std::string> from_json(const Schema& schema, std::string_view type, const Json& json) {
  const auto found = find_type(schema, type);
  if (!found) return failure(found.error());
  const auto read = [&](Reader& reader) { return within(type, reader.message(**found, json)); };
  return read_with_lines(schema, read).and_then([&](const std::string& data) {
    return normalise(schema, type, data);
  });
}

Result<Update> update_from_json(const Schema& schema, ComponentId id, const Json& json) {
  const auto component = find_component(schema, id);
  if (!component) return failure(component.error());
  const auto read = [&](Reader& reader) {
    return within((*component)->name, reader.update(**component, json));
  };
  return read_with_lines(schema, read).and_then([&](const Update& update) {
    return normalise(schema, id, update);
  });
}

Result<Entity> entity_from_json(const Schema& schema, const Json& json) {
  const auto id = id_of(json);
  if (!id) return failure(id.error());
  const auto read = [&](Reader& reader) { return reader.components(json, entity_id_member); };
  return read_with_lines(schema, read).and_then([&](Components components) {
    return normalise_entity(schema, {*id, std::move(components)});
  });
}

}  // namespace troupe::schema
