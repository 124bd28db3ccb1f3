#include "studio/editing/graph.hpp"
#include "studio/editing/graph_trace.hpp"

namespace troupe::studio {
namespace {

using edit::Draft;
using edit::PointRef;

Easing easing_in(const Call& call) {
  // A gentle start and end, whose handles are easy to take hold of.
  if (call.text("easing") == "bezier") return {.shape = Easing::Shape::bezier, .handles = {0.4, 0, 0.6, 1}};
  const std::optional<Easing> named = easing_named(call.text("easing"));
  if (!named) refuse("there is no such easing");
  return *named;
}

}  // namespace

void Graph::offer_edits() {
  editor_.offer("move_points", [this](Draft& draft, Call& call) {
    const Scope scope = scope_of(call);
    return edit::move_points(draft, scope.subject, scope.selected, call.time("by_ms"),
                             call.number("by_value"));
  });
  editor_.offer("remove_points", [this](Draft& draft, Call& call) {
    const Scope scope = scope_of(call);
    remember(scope.subject, {});
    return edit::remove_points(draft, scope.subject, scope.selected);
  });
  // With no "value", the line keeps its shape there.
  editor_.offer("add_point", [this](Draft& draft, Call& call) {
    const Scope scope = scope_of(call);
    const Shown& shown = scope.lines[call.index("line", scope.lines.size())];
    const std::vector<edit::Line> lines = edit::lines_of(draft.score(), scope.subject);
    if (std::none_of(lines.begin(), lines.end(),
                     [&](const edit::Line& each) { return each.place == shown.line; }))
      refuse("there is no such line");
    const Time time = call.time("time_ms");
    const double value = call.has("value") ? call.number("value") : edit::value_on(shown.points, time);
    remember(scope.subject, {edit::add_point(draft, scope.subject, shown.line, time, value)});
    if (scope.subject.effect.empty()) draft.select(edit::keys_of(picked_, scope.subject.timeline));
    return Result<void>();
  });
  // On a timeline it takes every selected key, whether or not its lines are shown.
  editor_.offer("set_easing", [this](Draft& draft, Call& call) {
    Scope scope = scope_of(call);
    if (scope.subject.effect.empty()) {
      for (const edit::ItemRef item : draft.selection().items)
        scope.selected.push_back({{item.track}, item.index});
    }
    edit::set_easing(draft, scope.subject, scope.selected, easing_in(call));
    return Result<void>();
  });
  editor_.offer("move_handle", [this](Draft& draft, Call& call) {
    const Scope scope = scope_of(call);
    const Shown& shown = scope.lines[call.index("line", scope.lines.size())];
    const auto from = find_point(shown.points, call);
    if (from + 1 == shown.points.end() || !Segment{*from, *(from + 1)}.has_handles())
      refuse("this key has no handles");
    const Easing easing = Segment{*from, *(from + 1)}.with_handle(
        call.index("side", 2), {call.time("time_ms"), call.number("value")});
    edit::set_easing(draft, scope.subject, std::array{PointRef{shown.line, from->index}}, easing);
    return Result<void>();
  });
}

}  // namespace troupe::studio
