#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe::midi {

struct Note {
  Time start;
  Time length;
  int pitch = 60;     ///< From 0 to 127; 60 is middle C.
  int velocity = 64;  ///< From 1 to 127.

  bool operator==(const Note&) const = default;
};

/// One program on one channel, or one drum.
struct Instrument {
  std::string name;  ///< General MIDI's.
  int channel = 1;   ///< From 1 to 16.
  bool is_drum = false;
  std::vector<Note> notes;  ///< By start.
};

struct Song {
  std::vector<Instrument> instruments;  ///< By channel, and then by program or drum.
  Time duration;
};

/// Whether the bytes begin as a standard MIDI file or an RMID file does.
bool is_midi(std::string_view bytes);

/// The tracks of format 2 play one after another. A damaged track is a warning, and its notes so far are
/// kept.
[[nodiscard]] Result<Song> read(std::string_view bytes, Report& report);

struct TouchOptions {
  std::string name = "song";  ///< The timeline's.
  std::string media_path;     ///< The file, as in a media track. Empty for none.
  bool length = true;         ///< A note's length overrides the duration.
  bool velocity = true;       ///< Its velocity overrides the magnitude.
  bool pitch = true;          ///< Its pitch overrides the period: 50 Hz at C1, and 300 Hz at C7.
};

/// An effect and a track for each instrument, and a launch for each note. A drum is a transient, which takes
/// only the velocity. Notes past 15 minutes are in further timelines, which the first launches.
Score score_of(const Song& song, const TouchOptions& options = {});

}  // namespace troupe::midi
