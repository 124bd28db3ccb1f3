#pragma once

#include <cstddef>
#include <vector>

#include "player/clip_data.hpp"
#include "player/moment.hpp"
#include "troupe/player/frame.hpp"

namespace troupe {

/// Where one voice's events of one instant go.
struct EventSink {
  std::vector<Event>& events;
  Time time;
  int layer = 0;
  std::size_t character = 0;
  Parts locks = 0;

  void send(Event event) const;
};

/// Sends the events that `cue` stands for. Returns the cue if it is a signal to be waited for, and otherwise
/// null.
const Signal* send_cue(const Clip::Data& clip, const Cue& cue, const Scene& scene, Random random,
                       const EventSink& sink);

/// After a jump to `played`: announces the media that began earlier, with how far in they are.
void send_media_under_way(const Clip::Data& clip, Time played, const EventSink& sink);

}  // namespace troupe
