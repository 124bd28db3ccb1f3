#include "studio/editing/lanes_marks.hpp"

#include <fmt/core.h>

#include <numeric>

#include "edit/items.hpp"

namespace troupe::studio {
namespace {

constexpr std::size_t most_unmerged = 64;   // In one lane.
constexpr float crowd_px = 6;               // Starts that are nearer than this merge.
constexpr float label_px = 24;              // A label needs this much room.
constexpr float envelope_px = 8;            // As does an envelope.
constexpr double most_envelope_widths = 4;  // A lane of launches that overlap more deeply shows plain bars.

std::string label_of(const SoundCue& cue) {
  const auto name = [](const SoundId& sound) {
    return sound.name.empty() ? std::to_string(sound.id) : sound.name;
  };
  if (!cue.groups.empty() && !cue.groups[0].empty()) {
    const bool has_more = cue.groups.size() > 1 || cue.groups[0].size() > 1;
    return name(cue.groups[0][0].sound) + (has_more ? " …" : "");
  }
  if (!cue.states.empty()) return name(cue.states[0].state);
  if (!cue.switches.empty()) return name(cue.switches[0].state);
  return cue.parameters.empty() ? "" : name(cue.parameters[0].parameter);
}

std::string label_of(const Track& track, std::size_t index) {
  const auto move = [&](const Move& own) {
    return fmt::format("{:.4g}{}", own.target,
                       std::get<Moves>(track.content).motor == Motor::head ? "°" : " mm");
  };
  const auto drive = [](const Drive& own) {
    if (own.path == Drive::Path::spin) return fmt::format("spin {:.4g}°/s", own.speed);
    return fmt::format("{}{:.4g} mm/s", own.path == Drive::Path::arc ? "arc " : "", own.speed);
  };
  return edit::visit_item(
      track, index,
      Overloaded{
          move, drive, [](const Launch& launch) { return launch.effect; },
          [](const Turn& turn) { return fmt::format("to {:.4g}°", turn.offset_deg); },
          [](const Signal& signal) { return signal.name + (signal.waits ? " (waits)" : ""); },
          [](const SoundCue& cue) { return label_of(cue); },
          [](const SpriteKey& key) { return key.asset == SpriteKey::clear_asset ? "clear" : key.asset; },
          [](const Flipbook& flipbook) { return flipbook.sequence; },
          [](const Media& media) { return media.path; }, [](const auto&) { return std::string(); }});
}

/// Items that share a mark.
struct Run {
  std::size_t index = 0;
  float left = 0;
  float right = 0;
  float last_left = 0;
  bool is_selected = false;
  bool is_crowd = false;
};

class SheetMaker {
 public:
  SheetMaker(const Editor& editor, const Window& window, Envelopes& envelopes)
      : editor_(editor), window_(window), envelopes_(envelopes) {}

  void add_lane(std::size_t track_index, bool plays) {
    const Track& track = editor_.timeline().tracks[track_index];
    const edit::Span whole = find_runs(track_index);
    merge_runs();
    envelope_room_px_ = most_envelope_widths * window_.width_px();
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const bool is_last = i + 1 == runs_.size() || runs_[i + 1].is_selected != runs_[i].is_selected;
      add_mark(track, runs_[i], is_last || runs_[i + 1].left - runs_[i].left >= label_px);
    }
    sheet.lanes.emplace_back(
        Json::Object{{"marks", runs_.size()},
                     {"plays", plays},
                     {"start_ms", whole.start <= whole.end ? to_json(whole.start) : Json()},
                     {"end_ms", to_json(whole.end)}});
  }

  Sheet sheet;

 private:
  /// One run for each item in sight. Gives the span of all the track's items.
  edit::Span find_runs(std::size_t track_index) {
    const Track& track = editor_.timeline().tracks[track_index];
    const std::vector<edit::ItemRef>& selected = editor_.selection().items;
    auto next_selected = std::lower_bound(selected.begin(), selected.end(), edit::ItemRef{track_index, 0});
    const bool is_media = std::holds_alternative<Media>(track.content);  // Its file may outlast it.
    const edit::Span sight{window_.first(), window_.last()};
    edit::Span whole{Time::endless(), {}};
    runs_.clear();
    for (std::size_t index = 0, count = item_count(track); index < count; ++index) {
      const bool is_selected =
          next_selected != selected.end() && *next_selected == edit::ItemRef{track_index, index};
      if (is_selected) ++next_selected;
      const edit::Span span = edit::span_of(track, index, editor_.launchables());
      whole = {std::min(whole.start, span.start), std::max(whole.end, span.end)};
      if (span.start > sight.end || (span.end < sight.start && !is_media)) continue;
      const float left = window_.x_of(span.start);
      runs_.push_back({index, left, window_.x_of(span.end), left, is_selected});
    }
    return whole;
  }

  void merge_runs() {
    const auto precedes = [](const Run& a, const Run& b) {
      return a.is_selected != b.is_selected ? b.is_selected : a.left < b.left;
    };
    if (!std::is_sorted(runs_.begin(), runs_.end(), precedes))
      std::stable_sort(runs_.begin(), runs_.end(), precedes);
    if (runs_.size() <= most_unmerged) return;
    std::size_t count = 0;
    for (const Run& run : runs_) {
      Run* last = count > 0 ? &runs_[count - 1] : nullptr;
      if (last == nullptr || !can_merge(*last, run)) {
        runs_[count++] = run;
        continue;
      }
      last->right = std::max(last->right, run.right);
      last->last_left = run.left;
      last->is_crowd = true;
    }
    runs_.resize(count);
  }

  /// Two that start together can still be told apart by their ends.
  static bool can_merge(const Run& last, const Run& next) {
    return last.is_selected == next.is_selected && next.left - last.last_left < crowd_px &&
           std::abs(next.right - last.right) < label_px;
  }

  void add_mark(const Track& track, const Run& run, bool has_room) {
    Mark mark{.index = static_cast<float>(run.index), .left = run.left, .right = run.right};
    int flags = run.is_selected ? Mark::selected : 0;
    if (run.is_crowd) {
      flags |= Mark::crowd;
    } else {
      flags |= edit::visit_item(track, run.index, [&](const auto& item) { return describe(item, mark); });
      if (has_room || run.right - run.left >= label_px) add_label(label_of(track, run.index), mark);
    }
    mark.flags = static_cast<float>(flags);
    sheet.marks.push_back(mark);
  }

  void add_label(std::string label, Mark& mark) {
    if (label.empty()) return;
    mark.label = static_cast<float>(sheet.labels.size());
    sheet.labels.emplace_back(std::move(label));
  }

  // Each gives the item's flags.

  template <class Item>
  static int describe(const Item& item, Mark& /*mark*/) {
    return edit::length_in(item) != nullptr ? Mark::resizable : 0;
  }

  static int describe(const Key& key, Mark& /*mark*/) {
    return (key.hold > Time{} ? Mark::resizable : 0) | (key.easing != Easing() ? Mark::altered : 0);
  }

  int describe(const Launch& launch, Mark& mark) {
    const edit::Launchable& own = editor_.launchables()[launch.effect];
    const bool is_endless = launch.duration.value_or(own.length) == Time::endless();
    mark.magnitude = static_cast<float>(launch.magnitude.value_or(own.magnitude));
    mark.full_magnitude = static_cast<float>(full_magnitude_of(own));
    const float width = mark.right - mark.left;
    if (width >= envelope_px && width <= envelope_room_px_) {
      envelope_room_px_ -= width;
      const std::size_t before = sheet.corners.size();
      envelopes_.trace(launch, window_, mark.left, mark.right, sheet.corners);
      mark.envelope_corners = static_cast<float>(sheet.corners.size() - before);
    }
    const bool has_override = launch.duration || launch.magnitude || launch.period;
    const int length_flag = own.has_duration ? Mark::resizable : 0;
    return (is_endless ? Mark::endless : length_flag) | (has_override ? Mark::altered : 0);
  }

  const Editor& editor_;
  const Window& window_;
  Envelopes& envelopes_;
  std::vector<Run> runs_;
  double envelope_room_px_ = 0;
};

Json::Array repeats_of(const std::vector<Repeat>& repeats, const Window& window, std::size_t& deepest) {
  // Of two with one start, the shorter is inside.
  std::vector<std::size_t> order(repeats.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::tie(repeats[a].start, repeats[b].end) < std::tie(repeats[b].start, repeats[a].end);
  });
  Json::Array described;
  std::vector<Time> open_ends;
  for (const std::size_t index : order) {
    const Repeat& repeat = repeats[index];
    while (!open_ends.empty() && open_ends.back() <= repeat.start) open_ends.pop_back();
    if (repeat.start <= window.last() && repeat.end >= window.first()) {
      described.emplace_back(Json::Object{{"index", index},
                                          {"start_ms", to_json(repeat.start)},
                                          {"end_ms", to_json(repeat.end)},
                                          {"count", repeat.count},
                                          {"depth", open_ends.size()}});
    }
    open_ends.push_back(repeat.end);
    deepest = std::max(deepest, open_ends.size());
  }
  return described;
}

Json::Array markers_of(const Editor& editor, const Window& window) {
  const std::vector<Marker>& markers = editor.timeline().markers;
  const std::vector<std::size_t>& selected = editor.selection().markers;
  Json::Array described;
  std::vector<bool> is_taken(
      static_cast<std::size_t>(window.x_of(window.last()) - window.x_of(window.first())) + 2);
  for (std::size_t index = 0; index < markers.size(); ++index) {
    const Marker& marker = markers[index];
    if (marker.time < window.first() || marker.time > window.last()) continue;
    const bool is_selected = std::binary_search(selected.begin(), selected.end(), index);
    const auto column = static_cast<std::size_t>(window.x_of(marker.time) - window.x_of(window.first()));
    if (is_taken[column] && !(is_selected && selected.size() == 1)) continue;
    is_taken[column] = true;
    described.emplace_back(Json::Object{{"index", index},
                                        {"time_ms", to_json(marker.time)},
                                        {"name", marker.name},
                                        {"selected", is_selected}});
  }
  return described;
}

}  // namespace

Sheet sheet_of(const Editor& editor, const Window& window, std::size_t first_track, std::size_t end_track,
               Envelopes& envelopes) {
  const Timeline& timeline = editor.timeline();
  const std::vector<const Track*> playing = playing_tracks(timeline);
  SheetMaker maker(editor, window, envelopes);
  for (std::size_t track = first_track; track < std::min(end_track, timeline.tracks.size()); ++track)
    maker.add_lane(track, std::binary_search(playing.begin(), playing.end(), &timeline.tracks[track]));
  return std::move(maker.sheet);
}

Json time_bar_of(const Editor& editor, const Window& window) {
  std::size_t deepest = 0;
  Json::Array repeats = repeats_of(editor.timeline().repeats, window, deepest);
  return Json::Object{{"repeats", std::move(repeats)},
                      {"depth", deepest},
                      {"selected_repeat", or_null(editor.selection().repeat)},
                      {"markers", markers_of(editor, window)},
                      {"end_ms", or_null(editor.timeline().end)}};
}

}  // namespace troupe::studio
