#pragma once

#include <cstdint>

#include "calls/call.hpp"
#include "edit/document.hpp"

namespace troupe::studio {

/// The open score, which always has a timeline. The selection's is the one that is shown.
class Editor {
 public:
  /// One type of edit, which reads its arguments from the call. It may refuse or fail at any point.
  using Edit = std::function<Result<void>(edit::Draft&, Call&)>;

  explicit Editor(Commands& commands);

  /// Lets the page apply or preview this edit by its `type`.
  void offer(const std::string& type, Edit edit) { edits_[type] = std::move(edit); }

  /// Replaces the document and its history. If that fails, they stay.
  [[nodiscard]] Result<void> open(Score score);

  [[nodiscard]] const Score& score() const { return document_.score(); }
  [[nodiscard]] const edit::Selection& selection() const { return document_.selection(); }
  [[nodiscard]] const Timeline& timeline() const { return score().timelines[selection().timeline]; }
  [[nodiscard]] const edit::Launchables& launchables() const { return document_.launchables(); }
  [[nodiscard]] Result<void> select(edit::Selection selection);
  void set_playing(bool playing) { document_.set_playing(playing); }

  /// It rises whenever the score may have changed, in a preview too, and when another timeline is shown.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  edit::Edit edit_for(Call& call);
  void offer_history(Commands& commands);
  void offer_selecting(Commands& commands);

  edit::Document document_;
  std::map<std::string, Edit, std::less<>> edits_;
  std::uint64_t revision_ = 1;
};

}  // namespace troupe::studio
