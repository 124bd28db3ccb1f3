#include "edit/document.hpp"

#include <utility>

namespace troupe::edit {
namespace {

std::vector<Repeat> repeats_in(const Score& score) {
  std::vector<Repeat> repeats;
  for (const Timeline& timeline : score.timelines)
    repeats.insert(repeats.end(), timeline.repeats.begin(), timeline.repeats.end());
  return repeats;
}

}  // namespace

Result<Document> Document::open(Score score) {
  return Launchables::of(score).map(
      [&](Launchables&& launchables) { return Document(std::move(score), std::move(launchables)); });
}

Result<void> Document::attempt(const std::function<Result<void>()>& change,
                               const std::function<void()>& take_back) {
  const std::vector<Repeat> locked = is_playing_ ? repeats_in(score_) : std::vector<Repeat>();
  Result<void> changed = change();
  if (changed && is_playing_ && repeats_in(score_) != locked)
    changed = failure({}, "repeats cannot be changed while the timeline plays", "stop it first");
  if (!changed) take_back();
  return changed;
}

Result<void> Document::select(Selection selection) {
  cancel();
  return check(selection, score_).map([&] { selection_ = std::move(selection); });
}

Result<void> Document::apply(std::string label, const Edit& edit) {
  cancel();
  return preview(edit)
      .map_error([&](Diagnostic fault) {
        cancel();
        return fault;
      })
      .and_then([&] { return commit(std::move(label)); });
}

Result<void> Document::preview(const Edit& edit) {
  gesture_.undo(score_);
  Change change;
  if (!selection_before_gesture_) selection_before_gesture_ = selection_;
  Draft draft(score_, launchables_, *selection_before_gesture_, change);
  Result<void> shown = attempt([&] { return edit(draft); }, [&] { change.undo(score_); });
  if (shown) {
    gesture_ = std::move(change);
    selection_ = draft.selected();
    // The edit may have removed what was selected, or even its timeline.
    if (!check(selection_, score_))
      selection_ = {selection_.timeline < score_.timelines.size() ? selection_.timeline : 0};
  } else {
    gesture_.redo(score_);
  }
  return shown;
}

Result<void> Document::commit(std::string label) {
  if (gesture_.changes_nothing(score_)) {
    cancel();
    return {};
  }
  Result<Launchables> launchables = Launchables::of(score_);
  if (!launchables) {
    cancel();
    return failure(launchables.error());
  }
  launchables_ = std::move(*launchables);
  steps_.resize(done_);
  const std::size_t bytes = gesture_.bytes();
  steps_.push_back({std::move(label), std::exchange(gesture_, {}),
                    std::exchange(selection_before_gesture_, {}).value_or(selection_), selection_,
                    ++last_state_, bytes});
  forget_old_steps();
  done_ = steps_.size();
  return {};
}

void Document::forget_old_steps() {
  std::size_t bytes = 0;
  for (const Step& step : steps_) bytes += step.bytes;
  while (steps_.size() > most_steps || (steps_.size() > 1 && bytes > most_history_bytes)) {
    bytes -= steps_.front().bytes;
    first_state_ = steps_.front().state;
    steps_.pop_front();
  }
}

void Document::cancel() {
  std::exchange(gesture_, {}).undo(score_);
  if (selection_before_gesture_) selection_ = *std::exchange(selection_before_gesture_, {});
}

const std::string* Document::undo_label() const {
  return done_ > 0 ? &steps_[done_ - 1].label : nullptr;
}

const std::string* Document::redo_label() const {
  return done_ < steps_.size() ? &steps_[done_].label : nullptr;
}

Result<void> Document::travel(Step& step, bool is_undo) {
  const auto go = [&](bool back) { back ? step.change.undo(score_) : step.change.redo(score_); };
  const auto there = [&] {
    go(is_undo);
    return Result<void>();
  };
  return attempt(there, [&] { go(!is_undo); }).map([&] {
    selection_ = is_undo ? step.before : step.after;
    done_ = is_undo ? done_ - 1 : done_ + 1;
    launchables_ = Launchables::of(score_).value();  // It was judged when it was made.
  });
}

Result<void> Document::undo() {
  cancel();
  return done_ > 0 ? travel(steps_[done_ - 1], true) : Result<void>();
}

Result<void> Document::redo() {
  cancel();
  return done_ < steps_.size() ? travel(steps_[done_], false) : Result<void>();
}

}  // namespace troupe::edit
