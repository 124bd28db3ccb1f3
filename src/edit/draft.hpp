#pragma once

#include <variant>
#include <vector>

#include "edit/items.hpp"
#include "edit/selection.hpp"

namespace troupe::edit {

/// All of a timeline that lies on its time bar.
struct TimeBar {
  std::vector<Repeat>& repeats;
  std::vector<Marker>& markers;
  std::optional<Time>& end;
};

/// The parts of a score that one edit changed, as they are on the other side of it. Taking it back and doing
/// it again are the same exchange, in opposite orders.
class Change {
 public:
  [[nodiscard]] bool empty() const { return parts_.empty(); }
  /// Whether every part is as the score has it now.
  [[nodiscard]] bool changes_nothing(const Score& score) const;

  /// Roughly what it holds.
  [[nodiscard]] std::size_t bytes() const;

  void undo(Score& score);
  void redo(Score& score);

 private:
  friend class Draft;

  using Item = std::variant<Key, Launch, Move, Drive, HeadingRecord, Turn, Signal, SoundCue, SpriteKey,
                            Flipbook, Media>;
  struct OfItem {
    std::size_t timeline;
    ItemRef place;
    Item item;
  };
  struct OfTrack {
    std::size_t timeline;
    std::size_t index;
    Track track;
  };
  struct OfTimeBar {
    std::size_t timeline;
    std::vector<Repeat> repeats;
    std::vector<Marker> markers;
    std::optional<Time> end;
  };
  struct OfTimeline {
    std::size_t index;
    Timeline timeline;
  };
  using Part = std::variant<OfItem, OfTrack, OfTimeBar, OfTimeline, std::vector<Effect>, Score>;

  static void exchange(Part& part, Score& score);

  std::vector<Part> parts_;
};

/// A score in the middle of an edit. Asking for a part copies it for undo, so ask for the smallest that will
/// do. Finish changing one part before asking for the next. Indexes must exist.
class Draft {
 public:
  Draft(Score& score, const Launchables& launchables, const Selection& selection, Change& change)
      : score_(score), launchables_(launchables), selection_(selection), change_(change) {}

  [[nodiscard]] const Score& score() const { return score_; }
  /// The one that is selected.
  [[nodiscard]] const Timeline& timeline() const { return score_.timelines[selection_.timeline]; }
  /// As it was before the edit, as is the next.
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] const Launchables& launchables() const { return launchables_; }

  /// Says what is selected after the edit.
  void select(Selection selection) { selected_ = std::move(selection); }
  [[nodiscard]] const Selection& selected() const { return selected_ ? *selected_ : selection_; }

  /// Calls `change` with the item, whatever its type.
  template <class Visit>
  void change_item(std::size_t timeline, ItemRef place, const Visit& change) {
    visit_item(score_.timelines[timeline].tracks[place.track], place.index, [&](auto& item) {
      change_.parts_.emplace_back(Change::OfItem{timeline, place, item});
      change(item);
    });
  }

  Track& track(std::size_t timeline, std::size_t index);
  TimeBar time_bar(std::size_t timeline);
  Timeline& timeline(std::size_t index);
  std::vector<Effect>& effects();
  Score& whole();

 private:
  Score& score_;
  const Launchables& launchables_;
  const Selection& selection_;
  std::optional<Selection> selected_;
  Change& change_;
};

}  // namespace troupe::edit
