#include "studio/playing/playback_replay.hpp"

#include <algorithm>

#include "calls/call.hpp"
#include "cast/suiting.hpp"

namespace troupe::studio {
namespace {

constexpr Time spacing = 5000_ms;
constexpr std::size_t most_checkpoints = 720;
constexpr std::size_t most_events = 200'000;

}  // namespace

Replay::Replay(const Clip& clip, const Character& character)
    : clip_(clip), character_(character.including({&clip, 1})) {
  Performer first(character_, {.spontaneous = is_spontaneous(clip, character_)});
  need(first.play(Binding(clip, first.body()), without_waits()));
  checkpoints_.push_back(std::move(first));
}

Performer Replay::at(Time played, Frame& frame) {
  const auto wanted = static_cast<std::uint64_t>(played / spacing);
  while (checkpoints_.size() <= std::min<std::uint64_t>(wanted, most_checkpoints) &&
         events_replayed_ < most_events) {
    Performer next = checkpoints_.back();
    next.advance(next.now() + spacing, frame);
    events_replayed_ += frame.events().size();
    checkpoints_.push_back(std::move(next));
  }
  const bool is_reached = wanted < checkpoints_.size();
  Performer performer = is_reached ? checkpoints_[wanted] : checkpoints_.back();
  if (!is_reached) performer.seek(played);
  performer.advance(is_reached ? played : performer.now(), frame);
  return performer;
}

}  // namespace troupe::studio
