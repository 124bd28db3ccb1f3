#include "studio/stage/sheet_editor.hpp"

#include <algorithm>

#include "edit/library_edits.hpp"
#include "edit/timeline_edits.hpp"
#include "studio/stage/sheet_parts.hpp"
#include "studio/stage/sheet_targets.hpp"

namespace troupe::studio {
namespace {

GazeAngles angles_that_show(const Expression& expression) {
  using Direction = Expression::Direction;
  // The head takes only a share of a turn.
  const double far = expression.range_deg * (expression.kind == Expression::Kind::head ? 2 : 1);
  switch (expression.direction) {
    case Direction::right: return {-far, 0};
    case Direction::up: return {0, far};
    case Direction::down: return {0, -far};
    case Direction::tilt_left:
    case Direction::tilt_right: return {};  // No look tilts the head.
    default: return {far, 0};
  }
}

/// With `holds`, it stays on. Otherwise it comes and goes at its own pace, if it has one.
void show(const Expression& expression, bool holds, Performer& performer) {
  using Handling = EmoteOptions::Handling;
  switch (expression.kind) {
    case Expression::Kind::emote:
      return need(performer.emote(expression.name, {holds ? Handling::one_way_on : Handling::round_trip}));
    case Expression::Kind::viseme: {
      const ShownViseme viseme{expression.name, 1};
      return need(performer.show_visemes({&viseme, 1}, holds ? Time::endless() : 600_ms));
    }
    case Expression::Kind::blink_lid: return performer.blink();
    default: return performer.look(angles_that_show(expression));
  }
}

Time time_to_show(const Expression& expression, const Sheet& sheet) {
  Time longest = expression.direction != Expression::Direction::none ? sheet.gaze.head_time * 2 : Time{};
  for (const ExpressionComponent& each : expression.components)
    longest = std::max(longest, each.delay + each.on);
  return longest;
}

/// Launches the emote, by the effect that the score has for it or else by a new one.
Result<void> launch_emote(edit::Draft& draft, Call& call) {
  const std::string& name = call.text("emote");
  const auto is_it = [&](const Effect& effect) {
    const auto* emote = std::get_if<Emote>(&effect.shape);
    return emote != nullptr && (emote->emote.empty() ? effect.name : emote->emote) == name;
  };
  const std::vector<Effect>& effects = draft.score().effects;
  if (std::none_of(effects.begin(), effects.end(), is_it)) need(edit::add_effect(draft, "emote", name));
  const std::string effect = std::find_if(effects.begin(), effects.end(), is_it)->name;
  const std::size_t timeline = draft.selection().timeline;
  draft.select({timeline, {edit::add_launch(draft, timeline, effect, call.time("time_ms"))}});
  return {};
}

}  // namespace

SheetEditor::SheetEditor(Commands& commands, Casting& casting, Playback& playback, Editor& editor)
    : casting_(casting) {
  const auto changing = [this](const auto& change) {
    return [this, change](Call& call) {
      change(call);
      return outline();
    };
  };
  offer(commands, "sheet.outline", [this](Call&) { return outline(); });
  // Each preview builds on the last, and "sheet.commit" makes one step of them all.
  offer(commands, "sheet.preview",
        changing([this](Call& call) { need(casting_.revise(edited_sheet(call, casting_.character()))); }));
  offer(commands, "sheet.commit", changing([this](Call& call) { commit(call.text("label")); }));
  offer(commands, "sheet.cancel", changing([this](Call&) { go_to(present_); }));
  offer(commands, "sheet.undo", changing([this](Call&) { go_to(present_ > 0 ? present_ - 1 : 0); }));
  offer(commands, "sheet.redo",
        changing([this](Call&) { go_to(std::min(present_ + 1, steps_.size() - 1)); }));
  offer(commands, "sheet.set_saved", changing([this](Call& call) {
          saved_ = call.flag("saved") ? std::optional(steps_[present_].sheet) : std::nullopt;
        }));

  commands["sheet.part"] = [&casting](Call& call) { return describe_part(call, casting.character()); };
  commands["sheet.targets"] = [&casting](Call&) {
    Json::Array targets;
    for (const Target& target : targets_of(casting.character()))
      targets.emplace_back(Json::Object{{"kind", target.kind}, {"target", target.name}});
    return Json(std::move(targets));
  };
  // Gives how long it takes to show in full. With no "list", it only ends what was showing.
  commands["sheet.audition"] = [&casting, &playback](Call& call) {
    playback.directed().relax();
    const Sheet& sheet = casting.character().sheet();
    const Expression* expression = call.has("list") ? expression_in(call, sheet) : nullptr;
    if (expression == nullptr) return to_json(Time{});
    show(*expression, call.flag("holds"), playback.directed());
    return to_json(time_to_show(*expression, sheet));
  };
  editor.offer("launch_emote", launch_emote);
}

void SheetEditor::offer(Commands& commands, const std::string& name, const Command& command) {
  commands[name] = [this, command](Call& call) {
    if (model_revision_ != casting_.model_revision()) {
      model_revision_ = casting_.model_revision();
      saved_ = casting_.character().sheet();
      steps_ = {{"", *saved_}};
      present_ = 0;
    }
    return command(call);
  };
}

void SheetEditor::commit(const std::string& label) {
  const Sheet& sheet = casting_.character().sheet();
  if (sheet == steps_[present_].sheet) return;
  steps_.resize(present_ + 1);
  steps_.push_back({label, sheet});
  if (steps_.size() > edit::Document::most_steps) steps_.pop_front();
  present_ = steps_.size() - 1;
}

void SheetEditor::go_to(std::size_t step) {
  if (steps_[step].sheet != casting_.character().sheet()) need(casting_.revise(steps_[step].sheet));
  present_ = step;
}

Json SheetEditor::outline() const {
  const Sheet& sheet = casting_.character().sheet();
  Json::Array settings{"gaze", "blinks"};
  if (sheet.loudness) settings.emplace_back("loudness");
  return Json::Object{{"lists", lists_of(sheet)},
                      {"settings", std::move(settings)},
                      {"undo", present_ > 0 ? Json(steps_[present_].label) : Json()},
                      {"redo", present_ + 1 < steps_.size() ? Json(steps_[present_ + 1].label) : Json()},
                      {"saved", saved_ == sheet}};
}

}  // namespace troupe::studio
