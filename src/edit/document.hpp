#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>

#include "edit/draft.hpp"

namespace troupe::edit {

using Edit = std::function<Result<void>(Draft&)>;

/// A score that is being edited, with its history. Outside a gesture it breaks no rule: an edit that would
/// break one fails and leaves no trace.
class Document {
 public:
  /// Past either of these, the oldest steps are forgotten. The latest never is.
  static constexpr std::size_t most_steps = 500;
  static constexpr std::size_t most_history_bytes = std::size_t{256} << 20;

  [[nodiscard]] static Result<Document> open(Score score);

  [[nodiscard]] const Score& score() const { return score_; }
  /// As of the last whole step.
  [[nodiscard]] const Launchables& launchables() const { return launchables_; }

  /// It passes `check` if the score has a timeline. Undo and redo bring back what was selected at their step.
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// It first cancels any gesture.
  [[nodiscard]] Result<void> select(Selection selection);

  /// One step, unless it changes nothing. It first cancels any gesture, as do `undo` and `redo`.
  [[nodiscard]] Result<void> apply(std::string label, const Edit& edit);

  /// Shows a gesture so far, in place of its last preview: `edit` starts from the score as it was before the
  /// gesture. The cost is that of the edit alone, since the whole score is not judged. If it fails, the last
  /// preview stays, so a drag stops at the last place that was allowed.
  [[nodiscard]] Result<void> preview(const Edit& edit);
  /// Makes the gesture one step. If that fails, it is cancelled.
  [[nodiscard]] Result<void> commit(std::string label);
  void cancel();
  [[nodiscard]] bool is_in_gesture() const { return !gesture_.empty(); }

  /// Null if there is no such step.
  [[nodiscard]] const std::string* undo_label() const;
  [[nodiscard]] const std::string* redo_label() const;
  /// Each does nothing if there is no such step.
  [[nodiscard]] Result<void> undo();
  [[nodiscard]] Result<void> redo();

  /// Repeats cannot be changed while it plays.
  void set_playing(bool playing) { is_playing_ = playing; }

  /// Undoing back to where it was saved makes it saved again.
  void mark_saved() { saved_state_ = state(); }
  void mark_unsaved() { saved_state_ = UINT64_MAX; }
  [[nodiscard]] bool is_saved() const { return gesture_.empty() && saved_state_ == state(); }

 private:
  struct Step {
    std::string label;
    Change change;
    Selection before;
    Selection after;
    std::uint64_t state;  // Names the score after it.
    std::size_t bytes;
  };

  Document(Score score, Launchables launchables)
      : score_(std::move(score)), launchables_(std::move(launchables)) {}

  [[nodiscard]] std::uint64_t state() const { return done_ > 0 ? steps_[done_ - 1].state : first_state_; }
  /// Runs `change`, and then `take_back` if it failed or touched a repeat that is locked.
  [[nodiscard]] Result<void> attempt(const std::function<Result<void>()>& change,
                                     const std::function<void()>& take_back);
  void forget_old_steps();
  [[nodiscard]] Result<void> travel(Step& step, bool is_undo);

  Score score_;
  Launchables launchables_;
  Selection selection_;
  Change gesture_;
  std::optional<Selection> selection_before_gesture_;
  std::deque<Step> steps_;
  std::size_t done_ = 0;
  std::uint64_t first_state_ = 0;
  std::uint64_t last_state_ = 0;
  std::uint64_t saved_state_ = 0;
  bool is_playing_ = false;
};

}  // namespace troupe::edit
