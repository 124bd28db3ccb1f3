#pragma once

#include "edit/snapper.hpp"
#include "edit/stepping.hpp"
#include "studio/editing/editor.hpp"
#include "studio/editing/lanes_envelopes.hpp"

namespace troupe::studio {

/// The dope sheet: what it draws, and what its gestures and keys ask.
class Lanes {
 public:
  Lanes(Commands& commands, Editor& editor);

 private:
  void offer_drawing(Commands& commands);
  void offer_snapping(Commands& commands);
  void offer_selecting(Commands& commands);
  [[nodiscard]] std::optional<edit::ItemRef> stepped_to(const Call& call) const;

  Editor& editor_;
  Envelopes envelopes_;
  std::optional<edit::Snapper> snapper_;
  edit::Selection before_box_;
  edit::ItemRef caret_;  // Where the arrow keys last went.
};

/// The call's "direction".
edit::Direction direction_in(const Call& call);

}  // namespace troupe::studio
