#include "studio/playing/media_song.hpp"

#include <algorithm>

namespace troupe::studio {
namespace {

std::size_t count_before(const std::vector<midi::Note>& notes, Time time) {
  const auto is_before = [time](const midi::Note& note) { return note.start < time; };
  return static_cast<std::size_t>(std::partition_point(notes.begin(), notes.end(), is_before) -
                                  notes.begin());
}

}  // namespace

IndexedSong::IndexedSong(midi::Song song) : song_(std::move(song)) {
  for (const midi::Instrument& instrument : song_.instruments) {
    std::vector<Time>& ends = latest_ends_.emplace_back();
    for (const midi::Note& note : instrument.notes)
      ends.push_back(std::max(ends.empty() ? Time{} : ends.back(), note.start + note.length));
  }
}

IndexedSong::Mark IndexedSong::mark(std::size_t instrument, Time from, Time to) const {
  const std::vector<midi::Note>& notes = song_.instruments[instrument].notes;
  const std::size_t begun = count_before(notes, to);
  if (begun == 0) return rest;
  if (notes[begun - 1].start >= from) return struck;
  return latest_ends_[instrument][begun - 1] > from ? held : rest;
}

Json IndexedSong::notes(Time from, Time to, bool with_held) const {
  Json::Array found;
  for (std::size_t index = 0; index < song_.instruments.size(); ++index) {
    const midi::Instrument& instrument = song_.instruments[index];
    const std::vector<Time>& ends = latest_ends_[index];
    std::size_t first = count_before(instrument.notes, from);
    while (with_held && first > 0 && ends[first - 1] > from) --first;
    for (const midi::Note& note : std::span(instrument.notes).subspan(first)) {
      if (note.start >= to) break;
      if (note.start < from && note.start + note.length <= from) continue;
      found.emplace_back(Json::Object{{"start_ms", to_json(note.start)},
                                      {"length_ms", to_json(note.length)},
                                      {"pitch", note.pitch},
                                      {"velocity", note.velocity},
                                      {"drum", instrument.is_drum}});
    }
  }
  return found;
}

}  // namespace troupe::studio
