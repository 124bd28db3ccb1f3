#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "troupe/perform/performer.hpp"
#include "troupe/speech/level_sync.hpp"
#include "troupe/speech/mouth.hpp"

namespace troupe {

/// Holds frames of lip sync until a performer's clock reaches them.
class Prompter {
 public:
  Prompter() = default;
  /// For a character that speaks by loudness, each frame's level stands in for the sound.
  Prompter(const Sheet& sheet, std::uint64_t seed);

  /// Its time is on the performer's clock. It replaces those that were queued for then or later.
  void queue(const MouthFrame& frame);

  /// When there is next something to do, if ever.
  [[nodiscard]] std::optional<Time> next_time() const;
  /// Does it. The performer's clock has reached that time.
  void prompt(Performer& performer);

  void hush(Performer& performer);

 private:
  struct Loudness {
    LoudnessSettings settings;
    LevelSync sync;
    Time next_pulse;
  };

  void show(Performer& performer, const MouthFrame& frame);

  std::vector<MouthFrame> frames_;
  std::size_t shown_ = 0;             // Of `frames_`.
  std::optional<Time> falls_silent_;  // If no frame comes before.
  std::optional<Loudness> loudness_;
};

}  // namespace troupe
