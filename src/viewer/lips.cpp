#include "viewer/lips.hpp"

#include <algorithm>
#include <utility>

#include "show/presence.hpp"
#include "studio/playing/samples.hpp"

namespace troupe::viewer {

Lips::Lips(studio::Commands& commands) {
  commands["lips.begin"] = [this](studio::Call& call) {
    sync_ = studio::need(LiveLipSync::create(studio::format_in(call)));
    return Json();
  };
  commands["lips.hear"] = [this](studio::Call& call) { return hear(call); };
}

/// The mouths go as bytes, and this gives their number. Each is that of the middle of its 20 ms.
Json Lips::hear(studio::Call& call) {
  if (!sync_) studio::refuse("no microphone is open");
  const std::vector<float> samples = studio::samples_in(call);
  std::span<const float> rest(samples);
  int count = 0;
  while (std::optional<MouthFrame> frame = sync_->next(rest)) {
    emphasis_ = std::max(emphasis_, frame->emphasis);
    if (frame->time / MouthFrame::length % 2 == 0) continue;
    frame->emphasis = std::exchange(emphasis_, 0);
    call.reply += show::mouth_bytes(*frame);
    ++count;
  }
  return count;
}

}  // namespace troupe::viewer
