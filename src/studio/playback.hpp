#pragma once

#include <optional>

#include "studio/casting.hpp"
#include "studio/editor.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::studio {

/// The shown timeline, as the present character performs it.
class Playback {
 public:
  /// It refers to `editor` and `casting`.
  Playback(Commands& commands, Editor& editor, const Casting& casting);

  /// These two are as of the last "playback.seek".
  [[nodiscard]] const Performer& performer() const { return performer_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }

 private:
  Performer performer_;
  Frame frame_;
};

}  // namespace troupe::studio
