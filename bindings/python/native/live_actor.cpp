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

void LiveActor::speak(std::span<const MouthFrame> frames, std::optional<Time> start) {
  if (frames.empty()) return;
  const Time origin = start.value_or(std::max(speech_end_, performer_.now()) - frames.front().time);
  for (MouthFrame frame : frames) {
    frame.time = std::min(origin + frame.time, Time::endless());
    speech_end_ = frame.time + MouthFrame::length;
    prompter_.queue(frame);
  }
}

void LiveActor::hush() {
  prompter_.hush(performer_);
  speech_end_ = {};
}

void LiveActor::relax() {
  hush();
  performer_.relax();
}

std::span<const float> LiveActor::advance(Time time, const std::function<void(const Event&)>& on_event) {
  const auto step_to = [&](Time next) {
    performer_.advance(next, frame_);
    for (const Event& event : frame_.events()) on_event(event);
  };
  for (auto due = prompter_.next_time(); due && *due <= time; due = prompter_.next_time()) {
    if (*due > performer_.now()) step_to(*due);
    prompter_.prompt(performer_);
  }
  step_to(time);
  return frame_.channels();
}

}  // namespace troupe::python
