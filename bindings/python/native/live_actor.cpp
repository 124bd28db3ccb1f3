#include "live_actor.hpp"

#include <algorithm>

#include "cast/suiting.hpp"

namespace troupe::python {

Result<void> LiveActor::play(const Clip& clip, const PlayOptions& options, Report& report) {
  Character wider = character_.including({&clip, 1});
  warn_of_missing_channels(clip, wider, report);
  if (wider.body().channels().size() > character_.body().channels().size()) {
    if (Result<void> recast = performer_.recast(wider); !recast) return recast;
    character_ = std::move(wider);
  }
  return performer_.play(Binding(clip, character_.body()), options);
}

void LiveActor::speak(std::span<const MouthFrame> frames) {
  const Time start = std::max(speech_end_, performer_.now());
  for (MouthFrame frame : frames) {
    frame.time = std::min(start + (frame.time - frames.front().time), Time::endless());
    speech_end_ = frame.time + MouthFrame::length;
    unspoken_.push_back(frame);
  }
}

void LiveActor::relax() {
  unspoken_.clear();
  speech_end_ = {};
  performer_.relax();
}

std::span<const float> LiveActor::advance(Time time, const std::function<void(const Event&)>& on_event) {
  const auto step_to = [&](Time next) {
    performer_.advance(next, frame_);
    for (const Event& event : frame_.events()) on_event(event);
  };
  for (; !unspoken_.empty() && unspoken_.front().time <= time; unspoken_.pop_front()) {
    step_to(unspoken_.front().time);
    follow(performer_, unspoken_.front());
  }
  step_to(time);
  return frame_.channels();
}

}  // namespace troupe::python
