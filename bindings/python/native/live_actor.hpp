#pragma once

#include <deque>
#include <functional>
#include <span>

#include "troupe/perform/voice.hpp"

namespace troupe::python {

/// A performer that takes any clip at any time, and speech before it is due.
class LiveActor {
 public:
  LiveActor(Character character, const PerformerOptions& options)
      : character_(std::move(character)), performer_(character_, options) {}

  Performer& performer() { return performer_; }
  [[nodiscard]] const Sheet& sheet() const { return character_.sheet(); }

  /// The body gains the spare channels that the clip names. Those that the character lacks are warnings.
  [[nodiscard]] Result<void> play(const Clip& clip, const PlayOptions& options, Report& report);

  /// They follow those that are still to be spoken, or else start now, and keep their spacing.
  void speak(std::span<const MouthFrame> frames);

  /// As a performer's, and what was still to be spoken is dropped.
  void relax();

  /// The channels at `time`, which are valid until the next call.
  std::span<const float> advance(Time time, const std::function<void(const Event&)>& on_event);

 private:
  Character character_;
  Performer performer_;
  Frame frame_;
  std::deque<MouthFrame> unspoken_;  // With times on the performer's clock, as is the next.
  Time speech_end_;
};

}  // namespace troupe::python
