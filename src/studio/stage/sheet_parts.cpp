#include "studio/stage/sheet_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "character/expression_names.hpp"
#include "formats/character/members.hpp"
#include "studio/stage/sheet_form.hpp"
#include "studio/stage/sheet_targets.hpp"

namespace troupe::studio {
namespace {

using character_file::expression_lists;
using character_file::ExpressionList;
using Kind = Expression::Kind;

const ExpressionList* list_in(const Call& call) {
  const auto* list =
      std::find_if(expression_lists.begin(), expression_lists.end(),
                   [&](const ExpressionList& each) { return each.member == call.text("list"); });
  return list != expression_lists.end() ? list : nullptr;
}

/// Among all the sheet's expressions.
std::size_t place_in(const Call& call, const Sheet& sheet, Kind kind) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < sheet.expressions.size(); ++i) {
    if (sheet.expressions[i].kind == kind) places.push_back(i);
  }
  return places[call.index("index", places.size())];
}

/// Calls `visit` with a part that is no expression or pool. `SomeSheet` may be const.
template <class SomeSheet, class Visit>
auto visit_settings(const std::string& list, SomeSheet& sheet, const Visit& visit) {
  if (list == "gaze") return visit(sheet.gaze);
  if (list == "blinks") return visit(sheet.blinks);
  if (list != "loudness" || !sheet.loudness) refuse("the character has no " + in_quotes(list));
  return visit(*sheet.loudness);
}

std::string free_name(const Sheet& sheet, Kind kind, const std::string& wanted) {
  const std::vector<std::string_view> taken = expression_names(sheet, kind);
  std::string name = wanted;
  for (int number = 2; std::find(taken.begin(), taken.end(), name) != taken.end(); ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

/// With no new name, it is gone, and so is a pool that had nothing else.
void follow_name(Sheet& sheet, const Expression& before, const std::optional<std::string>& name) {
  if (before.kind == Kind::emote) {
    for (EmotePool& pool : sheet.pools) {
      if (name) std::replace(pool.emotes.begin(), pool.emotes.end(), before.name, *name);
      if (!name) std::erase(pool.emotes, before.name);
    }
    std::erase_if(sheet.pools, [](const EmotePool& pool) { return pool.emotes.empty(); });
  }
  if (before.kind != Kind::viseme || !sheet.loudness) return;
  std::vector<LoudnessTrigger>& triggers = sheet.loudness->triggers;
  if (!name) std::erase_if(triggers, [&](const LoudnessTrigger& each) { return each.viseme == before.name; });
  for (LoudnessTrigger& trigger : triggers) {
    if (name && trigger.viseme == before.name) trigger.viseme = *name;
  }
}

template <class Record>
void erase_at(std::vector<Record>& records, std::size_t index) {
  records.erase(records.begin() + static_cast<std::ptrdiff_t>(index));
}

/// It has the timing of `model`.
ExpressionComponent new_component(const Call& call, const Character& character,
                                  const ExpressionComponent& model) {
  return {.control = control_for(character, call.text("kind"), call.text("target")),
          .delay = model.delay,
          .on = model.on,
          .hold = model.hold,
          .off = model.off,
          .easing = model.easing};
}

Expression new_expression(const Call& call, const Character& character, const ExpressionList& list) {
  const bool turns = list.kind == Kind::head || list.kind == Kind::eye || list.kind == Kind::track_lid;
  const ExpressionComponent timing = list.kind == Kind::emote
                                         ? ExpressionComponent{.on = 200_ms, .hold = 800_ms, .off = 300_ms}
                                         : ExpressionComponent{};
  return {.kind = list.kind,
          .name = free_name(character.sheet(), list.kind, std::string(list.noun)),
          .components = {new_component(call, character, timing)},
          .direction = turns ? Expression::Direction::down : Expression::Direction::none};
}

void edit_component(const Call& call, const Character& character,
                    std::vector<ExpressionComponent>& components) {
  const std::size_t index = call.index("component", components.size());
  if (call.text("edit") == "set") return apply(FormChange::in(call), components[index], character);
  erase_at(components, index);
}

void edit_expression(const Call& call, const Character& character, const ExpressionList& list, Sheet& sheet) {
  if (!call.has("index")) return sheet.expressions.push_back(new_expression(call, character, list));
  const std::string& edit = call.text("edit");
  const std::size_t place = place_in(call, sheet, list.kind);
  const Expression& before = character.sheet().expressions[place];
  Expression& expression = sheet.expressions[place];
  if (call.has("component")) return edit_component(call, character, expression.components);
  if (edit == "add") {
    const bool is_first = before.components.empty();
    expression.components.push_back(
        new_component(call, character, is_first ? ExpressionComponent{} : before.components.back()));
  } else if (edit == "set") {
    apply(FormChange::in(call), expression);
    follow_name(sheet, before, expression.name);
  } else if (edit == "duplicate") {
    sheet.expressions.emplace_back(before).name = free_name(character.sheet(), list.kind, before.name);
  } else {
    erase_at(sheet.expressions, place);
    follow_name(sheet, before, std::nullopt);
  }
}

void edit_pool(const Call& call, Sheet& sheet) {
  if (!call.has("index")) {
    const std::vector<std::string_view> emotes = expression_names(sheet, Kind::emote);
    if (emotes.empty()) refuse("a pool needs an emote, and the character has none", "add an emote first");
    return sheet.pools.push_back({.emotes = {std::string(emotes[0])}});
  }
  const std::size_t index = call.index("index", sheet.pools.size());
  if (call.text("edit") == "set") return apply(FormChange::in(call), sheet.pools[index]);
  if (call.text("edit") == "remove") return erase_at(sheet.pools, index);
  sheet.pools.emplace_back(EmotePool(sheet.pools[index])).name.clear();
}

std::string title_of(const EmotePool& pool) {
  return pool.name.empty() ? std::string(words_of<EmotePool::Kind>[static_cast<std::size_t>(pool.kind)])
                           : pool.name;
}

/// With the one field that says how far it goes, if it has one.
Json summary_of(const ExpressionComponent& component, const Character& character) {
  const Target target = target_of(component.control, character);
  Json::Array fields = describe(component, character);
  const Json::Object* extent = find_field(fields, "max");
  return Json::Object{{"kind", target.kind},
                      {"target", target.name},
                      {"enabled", component.enabled},
                      {"extent", extent != nullptr ? Json(*extent) : Json()}};
}

}  // namespace

Json lists_of(const Sheet& sheet) {
  Json::Array lists;
  const auto add = [&](std::string_view member, std::string_view noun, Json names) {
    lists.emplace_back(Json::Object{{"list", member}, {"noun", noun}, {"names", std::move(names)}});
  };
  for (const ExpressionList& list : expression_lists) {
    Json::Array names;
    for (const Expression& expression : sheet.expressions) {
      if (expression.kind == list.kind) names.emplace_back(expression.name);
    }
    add(list.member, list.noun, std::move(names));
  }
  Json::Array pools;
  for (const EmotePool& pool : sheet.pools) pools.emplace_back(title_of(pool));
  add("pools", "pool", std::move(pools));
  return lists;
}

const Expression* expression_in(const Call& call, const Sheet& sheet) {
  const ExpressionList* list = list_in(call);
  return list != nullptr ? &sheet.expressions[place_in(call, sheet, list->kind)] : nullptr;
}

Json describe_part(const Call& call, const Character& character) {
  const Sheet& sheet = character.sheet();
  const Expression* expression = expression_in(call, sheet);
  if (expression == nullptr) {
    const std::string& list = call.text("list");
    return Json::Object{{"fields", list == "pools"
                                       ? describe(sheet.pools[call.index("index", sheet.pools.size())], sheet)
                                       : visit_settings(list, sheet, [](const auto& settings) {
                                           return describe(settings);
                                         })}};
  }
  const std::vector<ExpressionComponent>& components = expression->components;
  if (call.has("component"))
    return Json::Object{
        {"fields", describe(components[call.index("component", components.size())], character)}};
  Json::Array summaries;
  for (const ExpressionComponent& component : components)
    summaries.push_back(summary_of(component, character));
  return Json::Object{{"fields", describe(*expression)}, {"components", std::move(summaries)}};
}

Sheet edited_sheet(const Call& call, const Character& character) {
  Sheet sheet = character.sheet();
  if (const ExpressionList* list = list_in(call)) {
    edit_expression(call, character, *list, sheet);
  } else if (call.text("list") == "pools") {
    edit_pool(call, sheet);
  } else {
    visit_settings(call.text("list"), sheet, [&](auto& settings) { apply(FormChange::in(call), settings); });
  }
  return sheet;
}

}  // namespace troupe::studio
