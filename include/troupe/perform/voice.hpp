#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "troupe/perform/performer.hpp"
#include "troupe/score/score.hpp"
#include "troupe/speech/level_sync.hpp"
#include "troupe/speech/mouth.hpp"

// From a voice to a performance: as it happens, or as a score.

namespace troupe {

/// Call these when the sound reaches the frame's or pulse's time. They move the mouth, and offer the stresses
/// and the starts and stops of speech to the character's pools. If the calls stop, the mouth shuts by itself.
/// A pulse needs the settings that made it, and fails if the character lacks its viseme.
void follow(Performer& performer, const MouthFrame& frame);
[[nodiscard]] Result<void> follow(Performer& performer, const LoudnessPulse& pulse,
                                  const LoudnessSettings& settings);

/// Whether the sheet asks for that, or has visemes but none of the fifteen.
bool speaks_by_loudness(const Sheet& sheet);

/// The sheet's own, or else the usual ones. If these name no triggers, they get "ih", "E" and "aa" where it
/// has all three, and otherwise all of its visemes, in order.
LoudnessSettings loudness_for(const Sheet& sheet);

struct VoiceOptions {
  std::string name = "voice";  ///< The timeline's.
  std::string media_path;      ///< The recording, as in a media track. Empty for none.
  /// One of the character's emotes, which colours the whole line. An emphasis pool of this name stands in for
  /// the others.
  std::string mood;
  std::uint64_t seed = 0;
  bool touch = false;  ///< Adds a track that follows the voice's loudness, and taps at each stress.
};

/// One timeline, with tracks for the mouth, the mood, gestures, glances, blinks and the head, and a marker
/// for each word or phrase. The gestures are drawn from the character's pools. Fails if it lacks the mood, or
/// if the times do not rise.
[[nodiscard]] Result<Score> score_of(const SpokenLine& line, const Character& character,
                                     const VoiceOptions& options = {});
/// `settings` made the pulses, and `duration` is the audio's.
[[nodiscard]] Result<Score> score_of(std::span<const LoudnessPulse> pulses, const LoudnessSettings& settings,
                                     Time duration, const Character& character,
                                     const VoiceOptions& options = {});

}  // namespace troupe
