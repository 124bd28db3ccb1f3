#include "studio/editing/graph.hpp"

#include "studio/form.hpp"

#include <limits>

#include "studio/editing/graph_trace.hpp"
#include "studio/editing/lanes.hpp"

namespace troupe::studio {
namespace {

using edit::Point;
using edit::PointRef;

constexpr std::size_t most_with_handles = 12;  // More would be a thicket.

bool has(const std::vector<PointRef>& sorted, PointRef point) {
  return std::binary_search(sorted.begin(), sorted.end(), point);
}

/// Null if there are none.
const Point* nearest_to(const std::vector<Point>& points, Time time) {
  const Point* nearest = nullptr;
  for (const Point& point : points) {
    if (point.is_own &&
        (nearest == nullptr || std::abs((point.time - time).us) < std::abs((nearest->time - time).us)))
      nearest = &point;
  }
  return nearest;
}

}  // namespace

Graph::Graph(Commands& commands, Editor& editor) : editor_(editor) {
  commands["graph.lines"] = [this](Call& call) {
    const edit::Subject subject = subject_of(call);
    Json::Array lines;
    for (const edit::Line& line : edit::lines_of(editor_.score(), subject)) {
      const std::vector<Point> points = edit::points_of(editor_.score(), subject, line.place);
      const auto differs = [&](const Point& point) { return point.value != points[0].value; };
      lines.emplace_back(Json::Object{{"source", line.place.source},
                                      {"column", line.place.column},
                                      {"source_name", line.source_name},
                                      {"name", line.name},
                                      {"varies", std::any_of(points.begin(), points.end(), differs)}});
    }
    return Json(std::move(lines));
  };
  commands["graph.easings"] = [](Call&) { return Json(easing_names()); };
  commands["graph.draw"] = [this](Call& call) { return draw(call); };
  commands["graph.bounds"] = [this](Call& call) { return bounds(call); };
  commands["graph.point"] = [this](Call& call) {
    const Scope scope = scope_of(call);
    const auto point = find_point(scope.lines[call.index("line", scope.lines.size())].points, call);
    return Json(Json::Object{{"time_ms", to_json(point->time)}, {"value", point->value}});
  };
  offer_selecting(commands);
  offer_edits();
}

std::vector<Point>::const_iterator Graph::find_point(const std::vector<Point>& points, const Call& call) {
  const std::size_t index = call.index("index", SIZE_MAX);
  const auto found =
      std::find_if(points.begin(), points.end(), [&](const Point& each) { return each.index == index; });
  if (found == points.end()) refuse("there is no such point");
  return found;
}

edit::Subject Graph::subject_of(const Call& call) const {
  return {editor_.selection().timeline, call.has("effect") ? call.text("effect") : std::string()};
}

Graph::Scope Graph::scope_of(const Call& call) const {
  Scope scope{subject_of(call)};
  const edit::Selection& selection = editor_.selection();
  const bool is_timeline = scope.subject.effect.empty();
  const bool picks_hold =
      picked_in_ == scope.subject &&
      (!is_timeline || edit::keys_of(picked_, selection.timeline).items == selection.items);
  for (const Json& each : call.list("lines")) {
    const Call given(each, {});
    const edit::LineRef line{given.index("source", SIZE_MAX), given.index("column", SIZE_MAX)};
    scope.lines.push_back({line, edit::points_of(editor_.score(), scope.subject, line)});
    for (const Point& point : scope.lines.back().points) {
      const bool is_selected = picks_hold ? has(picked_, {line, point.index})
                                          : is_timeline && selection.contains({line.source, point.index});
      if (is_selected && point.is_own) scope.selected.push_back({line, point.index});
    }
  }
  std::sort(scope.selected.begin(), scope.selected.end());
  return scope;
}

void Graph::remember(const edit::Subject& subject, std::vector<PointRef> points) {
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() == 1) caret_ = points[0];
  picked_in_ = subject;
  picked_ = std::move(points);
}

void Graph::pick(const edit::Subject& subject, std::vector<PointRef> points) {
  if (subject.effect.empty()) need(editor_.select(edit::keys_of(points, subject.timeline)));
  remember(subject, std::move(points));
}

Json Graph::draw(Call& call) const {
  const Scope scope = scope_of(call);
  const Window window(call);
  Json::Array lines;
  for (const Shown& shown : scope.lines) {
    const bool is_scattered = edit::is_scattered(editor_.score(), scope.subject, shown.line);
    const std::vector<Corner> corners = is_scattered ? std::vector<Corner>() : trace_of(shown.points, window);
    const std::vector<Dot> dots = dots_of(shown.points, shown.line, scope.selected, window);
    call.send<Corner>(corners);
    call.send<Dot>(dots);
    lines.emplace_back(
        Json::Object{{"corners", corners.size()}, {"dots", dots.size()}, {"is_scattered", is_scattered}});
  }
  return Json::Object{{"lines", std::move(lines)}, {"handles", handles_of(scope)}};
}

Json Graph::handles_of(const Scope& scope) {
  Json::Array handles;
  if (scope.selected.size() > most_with_handles) return handles;
  for (std::size_t line = 0; line < scope.lines.size(); ++line) {
    const Shown& shown = scope.lines[line];
    for (std::size_t i = 0; i + 1 < shown.points.size(); ++i) {
      const Segment segment{shown.points[i], shown.points[i + 1]};
      for (const std::size_t side : {0U, 1U}) {
        const Point& anchor = shown.points[i + side];
        if (!has(scope.selected, {shown.line, anchor.index}) || !segment.has_handles()) continue;
        const Segment::Place place = segment.handle(side);
        handles.emplace_back(
            Json::Object{{"line", line},
                         {"index", segment.from.index},
                         {"side", side},
                         {"time_ms", to_json(place.time)},
                         {"value", place.value},
                         {"anchor_ms", to_json(side == 0 ? anchor.time + anchor.hold : anchor.time)},
                         {"anchor_value", anchor.value}});
      }
    }
  }
  return handles;
}

/// Of the points that are shown, or with "of_selection" of those that are selected. Null if there are none.
Json Graph::bounds(const Call& call) const {
  const Scope scope = scope_of(call);
  const bool of_selection = call.flag("of_selection");
  edit::Span span{Time::endless(), {}};
  double least = std::numeric_limits<double>::infinity();
  double greatest = -least;
  std::size_t count = 0;
  std::optional<std::string> easing;  // Empty text if they differ.
  for (const Shown& shown : scope.lines) {
    for (const Point& point : shown.points) {
      if (of_selection && !has(scope.selected, {shown.line, point.index})) continue;
      ++count;
      span = {std::min(span.start, point.time), std::max(span.end, point.time)};
      least = std::min(least, point.value);
      greatest = std::max(greatest, point.value);
      if (point.easing == nullptr || !of_selection) continue;
      const std::string name = name_of(*point.easing);
      easing = easing.value_or(name) == name ? name : "";
    }
  }
  if (count == 0) return {};
  return Json::Object{{"count", count},
                      {"start_ms", to_json(span.start)},
                      {"end_ms", to_json(span.end)},
                      {"least", least},
                      {"greatest", greatest},
                      {"easing", or_null(easing)}};
}

std::optional<PointRef> Graph::stepped_to(const Scope& scope, const Call& call) const {
  const edit::Direction direction = direction_in(call);
  const std::ptrdiff_t step =
      direction == edit::Direction::later || direction == edit::Direction::down ? 1 : -1;
  const auto nearest_from = [&](std::ptrdiff_t line, std::ptrdiff_t by,
                                Time time) -> std::optional<PointRef> {
    for (; line >= 0 && line < std::ssize(scope.lines); line += by) {
      const Shown& shown = scope.lines.begin()[line];
      if (const Point* point = nearest_to(shown.points, time)) return PointRef{shown.line, point->index};
    }
    return std::nullopt;
  };
  if (scope.selected.empty()) return nearest_from(0, 1, call.time("time_ms"));

  const PointRef from = has(scope.selected, caret_) ? caret_ : scope.selected.front();
  const auto shown = std::find_if(scope.lines.begin(), scope.lines.end(),
                                  [&](const Shown& each) { return each.line == from.line; });
  const std::vector<Point>& points = shown->points;
  const auto point =
      std::find_if(points.begin(), points.end(), [&](const Point& each) { return each.index == from.index; });
  if (direction == edit::Direction::up || direction == edit::Direction::down)
    return nearest_from(shown - scope.lines.begin() + step, step, point->time);
  for (std::ptrdiff_t i = point - points.begin() + step; i >= 0 && i < std::ssize(points); i += step) {
    if (points.begin()[i].is_own) return PointRef{from.line, points.begin()[i].index};
  }
  return std::nullopt;
}

/// With no "start_ms", the box holds everything.
void Graph::select_box(const Call& call) {
  const Scope scope = scope_of(call);
  edit::Span span{{}, Time::endless()};
  double greatest = std::numeric_limits<double>::infinity();
  double least = -greatest;
  if (call.has("start_ms")) {
    span = {call.time("start_ms"), call.time("end_ms")};
    least = call.number("least");
    greatest = call.number("greatest");
  }
  std::vector<PointRef> points = call.flag("adds") ? before_box_ : std::vector<PointRef>();
  for (const Shown& shown : scope.lines) {
    for (const Point& point : shown.points) {
      const bool is_inside = point.time >= span.start && point.time <= span.end && point.value >= least &&
                             point.value <= greatest;
      if (point.is_own && is_inside) points.push_back({shown.line, point.index});
    }
  }
  pick(scope.subject, std::move(points));
}

void Graph::offer_selecting(Commands& commands) {
  // One point of a "line", or with none nothing.
  commands["graph.select"] = [this](Call& call) {
    Scope scope = scope_of(call);
    if (!call.flag("toggle")) scope.selected.clear();
    if (call.has("line")) {
      const Shown& shown = scope.lines[call.index("line", scope.lines.size())];
      const PointRef point{shown.line, find_point(shown.points, call)->index};
      if (std::erase(scope.selected, point) == 0) scope.selected.push_back(point);
    }
    pick(scope.subject, std::move(scope.selected));
    return Json();
  };
  commands["graph.begin_box"] = [this](Call& call) {
    before_box_ = scope_of(call).selected;
    return Json();
  };
  commands["graph.cancel_box"] = [this](Call& call) {
    pick(subject_of(call), before_box_);
    return Json();
  };
  commands["graph.select_box"] = [this](Call& call) {
    select_box(call);
    return Json();
  };
  // Gives the line that it reached.
  commands["graph.step"] = [this](Call& call) {
    Scope scope = scope_of(call);
    const std::optional<PointRef> next = stepped_to(scope, call);
    if (!next) return Json();
    if (!call.flag("extends")) scope.selected.clear();
    scope.selected.push_back(*next);
    pick(scope.subject, std::move(scope.selected));
    caret_ = *next;
    const auto shown = std::find_if(scope.lines.begin(), scope.lines.end(),
                                    [&](const Shown& each) { return each.line == next->line; });
    return Json(shown - scope.lines.begin());
  };
}

}  // namespace troupe::studio
