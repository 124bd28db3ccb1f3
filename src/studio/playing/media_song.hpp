#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "calls/call.hpp"
#include "troupe/formats/midi/midi.hpp"

namespace troupe::studio {

/// A song, indexed so that what sounds at any time is found by binary search.
class IndexedSong {
 public:
  enum Mark : std::uint8_t { rest, held, struck };

  explicit IndexedSong(midi::Song song);

  [[nodiscard]] const midi::Song& song() const { return song_; }

  /// What one instrument does from `from` to just before `to`.
  [[nodiscard]] Mark mark(std::size_t instrument, Time from, Time to) const;

  /// The notes that start in that span and, if asked, those still held at its start.
  [[nodiscard]] Json notes(Time from, Time to, bool with_held) const;

 private:
  midi::Song song_;
  std::vector<std::vector<Time>> latest_ends_;  // By instrument: of each note and all before it.
};

}  // namespace troupe::studio
