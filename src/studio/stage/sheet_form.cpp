#include "studio/stage/sheet_form.hpp"

#include <array>

#include "base/text.hpp"
#include "character/expression_names.hpp"
#include "formats/character/members.hpp"
#include "studio/stage/sheet_targets.hpp"

namespace troupe::studio {
namespace {

using character_file::Timing;

/// Calls `visit` with the name and value of each number in a member that a file writes as a list.
template <class Value, class Visit>
void for_each_part(Value& value, const Visit& visit) {
  if constexpr (requires { value.low; }) {
    visit("low", value.low);
    visit("high", value.high);
  } else if constexpr (requires { value.yaw_deg; }) {
    visit("yaw", value.yaw_deg);
    visit("pitch", value.pitch_deg);
  } else {
    visit("x", value.x);
    visit("y", value.y);
    visit("z", value.z);
  }
}

class SheetWriter : public FormWriter<SheetWriter> {
 public:
  template <class Record>
  void visit(const Record& record) {
    character_file::members(*this, record);
  }
  void visit(const ExpressionComponent& component) { character_file::members(*this, component, Timing{}); }

  template <class Value>
  void numbers(std::string_view name, const Value& value, const Value& /*fallback*/ = {}) {
    Json::Array parts;
    Json::Array values;
    for_each_part(value, [&](std::string_view part, auto number) {
      parts.emplace_back(part);
      if constexpr (std::is_same_v<decltype(number), float>) {
        values.emplace_back(widen(number));
      } else {
        values.push_back(RecordWriter::encode(number));
      }
    });
    fields.emplace_back(Json::Object{
        {"name", name}, {"kind", "numbers"}, {"parts", std::move(parts)}, {"value", std::move(values)}});
  }

  template <class Value>
  void numbers(std::string_view name, const std::optional<Value>& value) {
    Value suggestion{};
    if constexpr (std::is_same_v<Value, Vec3>) suggestion = name == "scale" ? Vec3{1, 1, 1} : Vec3{};
    numbers(name, value.value_or(suggestion));
    fields.back().object()->push_back({"set", value.has_value()});
  }

  void control(const ExpressionComponent::Control& control) {
    std::visit([&](const auto& kind) { this->visit(kind); }, control);
  }

  void pose(std::string_view name, const BonePose& pose) { group(name, describe(pose)); }

  void components(std::string_view /*name*/, const std::vector<ExpressionComponent>& components) {
    Json::Array shared;
    for (const ExpressionComponent& component : components) {
      SheetWriter own;
      character_file::timing_members(own, component, Timing{});
      if (shared.empty()) shared = own.fields;
      for (std::size_t i = 0; i < shared.size(); ++i) {
        if (*shared[i].find("value") != *own.fields[i].find("value")) set(*shared[i].object(), "mixed", true);
      }
    }
    fields.insert(fields.end(), shared.begin(), shared.end());
  }
};

class SheetSetter : public FormSetter<SheetSetter> {
 public:
  template <class Record>
  void visit(Record& record) {
    character_file::members(*this, record);
  }
  void visit(ExpressionComponent& component) { character_file::members(*this, component, Timing{}); }

  template <class Value>
  void numbers(std::string_view name, Value& value, const Value& /*fallback*/ = {}) {
    if (!change.leads_to(name)) return;
    const Json::Array* given = change.value->array();
    std::size_t index = 0;
    for_each_part(value, [&](std::string_view /*part*/, auto& number) {
      if (given == nullptr || index >= given->size()) refuse(in_quotes(name) + " needs all its numbers");
      using Number = std::remove_reference_t<decltype(number)>;
      std::conditional_t<std::is_same_v<Number, float>, double, Number> read{};
      FormChange{change.path, &(*given)[index++]}.read(name, read);
      number = static_cast<Number>(read);
    });
  }

  template <class Value>
  void numbers(std::string_view name, std::optional<Value>& value) {
    if (!change.leads_to(name)) return;
    value.reset();
    if (!change.value->is_null()) numbers(name, value.emplace());
  }

  void control(ExpressionComponent::Control& control) {
    std::visit([&](auto& kind) { this->visit(kind); }, control);
  }

  void pose(std::string_view name, BonePose& pose) {
    if (change.leads_to(name)) apply(change.inner(), pose);
  }

  void components(std::string_view /*name*/, std::vector<ExpressionComponent>& components) {
    for (ExpressionComponent& component : components)
      character_file::timing_members(*this, component, Timing{});
  }
};

void add_to_field(Json::Array& fields, std::string_view name, std::string_view member, Json value) {
  if (Json::Object* field = find_field(fields, name)) set(*field, member, std::move(value));
}

void drop_fields(Json::Array& fields, std::initializer_list<std::string_view> names) {
  std::erase_if(fields, [&](const Json& field) {
    return std::find(names.begin(), names.end(), *field.find("name")->string()) != names.end();
  });
}

}  // namespace

Json::Array describe(const Expression& expression) {
  using Kind = Expression::Kind;
  Json::Array fields = SheetWriter::describe(expression);
  const Kind kind = expression.kind;
  if (kind == Kind::viseme || kind == Kind::emote || kind == Kind::blink_lid)
    drop_fields(fields, {"direction", "range_deg"});
  if (kind != Kind::emote) drop_fields(fields, {"delay_ms"});
  if (kind != Kind::emote && kind != Kind::blink_lid) drop_fields(fields, {"hold_ms"});
  return fields;
}

Json::Array describe(const ExpressionComponent& component, const Character& character) {
  Json::Array fields = SheetWriter::describe(component);
  const Target target = target_of(component.control, character);
  const Channel* channel = target.channel;
  if (channel == nullptr) return fields;

  Json::Array alike;
  for (const Target& each : targets_of(character)) {
    if (each.kind == target.kind) alike.emplace_back(each.name);
  }
  add_to_field(fields, target.kind, "suggestions", std::move(alike));
  for (const std::string_view name : {"frames", "rest"})
    add_to_field(fields, name, "suggestions", Json::Array(channel->choices.begin(), channel->choices.end()));

  if (channel->min <= -Channel::largest || channel->max >= Channel::largest) return fields;
  const auto* plain = std::get_if<ChannelControl>(&component.control);
  const float origin = plain != nullptr && plain->adds ? channel->rest : 0;
  add_to_field(fields, "max", "range",
               Json::Array{widen(channel->min - origin), widen(channel->max - origin)});
  return fields;
}

Json::Array describe(const EmotePool& pool, const Sheet& sheet) {
  Json::Array fields = SheetWriter::describe(pool);
  const auto emotes = expression_names(sheet, Expression::Kind::emote);
  add_to_field(fields, "emotes", "suggestions", Json::Array(emotes.begin(), emotes.end()));
  return fields;
}

Json::Array describe(const GazeSettings& gaze) {
  return SheetWriter::describe(gaze);
}

Json::Array describe(const BlinkSettings& blinks) {
  return SheetWriter::describe(blinks);
}

Json::Array describe(const LoudnessSettings& loudness) {
  return SheetWriter::describe(loudness);
}

void apply(const FormChange& change, Expression& expression) {
  SheetSetter::apply(change, expression);
}

void apply(const FormChange& change, ExpressionComponent& component, const Character& character) {
  const Target before = target_of(component.control, character);
  SheetSetter::apply(change, component);
  // One layer's frames mean nothing to another.
  if (std::holds_alternative<FramesControl>(component.control) && change.leads_to(before.kind))
    component.control = control_for(character, before.kind, target_of(component.control, character).name);
}

void apply(const FormChange& change, EmotePool& pool) {
  SheetSetter::apply(change, pool);
}

void apply(const FormChange& change, GazeSettings& gaze) {
  SheetSetter::apply(change, gaze);
}

void apply(const FormChange& change, BlinkSettings& blinks) {
  SheetSetter::apply(change, blinks);
}

void apply(const FormChange& change, LoudnessSettings& loudness) {
  SheetSetter::apply(change, loudness);
}

}  // namespace troupe::studio
