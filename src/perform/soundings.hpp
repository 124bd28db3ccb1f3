#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "troupe/player/clip.hpp"
#include "troupe/player/frame.hpp"

// What a clip does in a span, for a host that schedules ahead. Times are positions, repeats included.

namespace troupe {

/// Calls `visit` with each event of `clip` from `from` to just before `to`, and the position of that event.
/// It goes on past those that wait.
void for_each_event(const Clip& clip, Time from, Time to, std::uint64_t seed,
                    const std::function<void(const Event&, Time)>& visit);

/// One playing of a file.
struct FileSounding {
  std::string media;  ///< A media track's path. Empty for a sound cue.
  SoundId sound;
  Time start;  ///< Where the file's start falls.
  float volume = 1;
};

/// Each file that starts to play in the span and, if asked, those that began before it.
std::vector<FileSounding> soundings_of(const Clip& clip, Time from, Time to, bool with_begun,
                                       std::uint64_t seed);

/// All that its sound cues may draw.
std::vector<SoundId> sounds_cued_in(const Clip& clip);

}  // namespace troupe
