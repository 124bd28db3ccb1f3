#pragma once

#include <vector>

#include "troupe/perform/performer.hpp"

namespace troupe::studio {

/// How the studio starts any clip. Its events never wait, since the page stops the clock for them instead.
inline PlayOptions without_waits(Time start = {}) {
  return {.start = start, .locks = part::events};
}

/// One character's run through one clip, from its start. What a character does by itself depends on all that
/// came before, so a seek replays that, from checkpoints.
class Replay {
 public:
  Replay(const Clip& clip, const Character& character);

  [[nodiscard]] const Clip& clip() const { return clip_; }
  [[nodiscard]] const Character& character() const { return character_; }

  /// A performer that has played for this long, with `frame` filled. Past the first hour, or a flood of
  /// events, the clip is still exact but the character's own blinks and glances are others.
  [[nodiscard]] Performer at(Time played, Frame& frame);

 private:
  Clip clip_;
  Character character_;
  std::vector<Performer> checkpoints_;  // Evenly spaced, from time 0.
  std::size_t events_replayed_ = 0;
};

}  // namespace troupe::studio
