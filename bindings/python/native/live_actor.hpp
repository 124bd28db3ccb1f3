#pragma once

#include <functional>
#include <optional>
#include <span>

#include "perform/prompter.hpp"

namespace troupe::python {

/// A performer that takes any clip at any time, and speech before it is due.
class LiveActor {
 public:
  LiveActor(Character character, const PerformerOptions& options)
      : character_(std::move(character)),
        performer_(character_, options),
        prompter_(character_.sheet(), options.seed) {}

  Performer& performer() { return performer_; }
  [[nodiscard]] const Sheet& sheet() const { return character_.sheet(); }

  /// The body gains the spare channels that the clip names. Those that the character lacks are warnings.
  [[nodiscard]] Result<void> play(const Clip& clip, const PlayOptions& options, Report& report);

  /// Their times count from `start`. With none, they follow those that are still to be spoken, or else start
  /// now.
  void speak(std::span<const MouthFrame> frames, std::optional<Time> start);

  /// Closes the mouth, and drops what was still to be spoken.
  void hush();

  /// As a performer's, after `hush`.
  void relax();

  /// The channels at `time`, which are valid until the next call.
  std::span<const float> advance(Time time, const std::function<void(const Event&)>& on_event);

 private:
  Character character_;
  Performer performer_;
  Frame frame_;
  Prompter prompter_;
  Time speech_end_;  // On the performer's clock.
};

}  // namespace troupe::python
