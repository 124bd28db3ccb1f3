#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "support/scores.hpp"
#include "support/support.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::test {

using Log = std::vector<std::string>;

/// "500 launch hum", with the time in milliseconds.
inline std::string line_of(const Event& event) {
  return fmt::format("{} {} {}", event.time.ms(), name_of(event.kind), event.name);
}

inline const BakeOptions firmware{.profile = Profile::firmware};

/// The first timeline of `score`.
inline Clip clip_of(const Score& score, const BakeOptions& options = {}) {
  return must(bake(score, score.timelines[0].name, options));
}

/// A `Player` or `Performer`, with its frame and a log of its events.
template <class Actor>
class Rehearsal {
 public:
  explicit Rehearsal(Actor playing) : actor(std::move(playing)) {}

  /// Starts the first timeline of `score`, on a body of its own.
  explicit Rehearsal(const Score& score, const PlayOptions& options = {}, const BakeOptions& baking = {})
      : actor(body_for(clip_of(score, baking))) {
    play(score, options, baking);
  }

  void play(const Score& score, const PlayOptions& options = {}, const BakeOptions& baking = {}) {
    must(actor.play(Binding(clip_of(score, baking), actor.body()), options));
  }

  /// Advances, and returns the events of that one tick.
  Log to(Time now) {
    actor.advance(now, frame);
    Log log;
    for (const Event& event : frame.events()) log.push_back(line_of(event));
    return log;
  }

  /// Advances, and returns one channel.
  float at(Time now, std::string_view channel) {
    to(now);
    return frame.channels()[actor.body().find(channel).value()];
  }

  [[nodiscard]] std::vector<float> channels() const {
    return {frame.channels().begin(), frame.channels().end()};
  }

  Actor actor;
  Frame frame;
};

using Playing = Rehearsal<Player>;
using Performing = Rehearsal<Performer>;

}  // namespace troupe::test
