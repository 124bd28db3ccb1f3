#include <cmath>

#include "base/maths.hpp"
#include "base/rounding.hpp"
#include "formats/midi/midi_format.hpp"
#include "formats/touch/importing.hpp"
#include "haptics/authoring.hpp"
#include "haptics/strand.hpp"
#include "score/names.hpp"
#include "troupe/formats/midi/midi.hpp"

namespace troupe {
namespace midi {
namespace {

/// Six octaves of pitch are squeezed into the two and a half that skin tells apart.
Time period_of(int pitch) {
  constexpr double octaves = 2.584962500721156;  // From 50 to 300 Hz.
  const Time period{std::llround(20'000 * maths::exp2(octaves * (24 - pitch) / 72))};
  return std::clamp(period, haptics::shortest_period, haptics::longest_wave);
}

double sharpness_of(const Instrument& drum) {
  const auto is = [&](std::string_view kind) { return drum.name.find(kind) != std::string::npos; };
  if (is("Bass")) return 0.15;
  if (is("Tom") || is("Conga") || is("Bongo")) return is("High") ? 0.45 : 0.3;
  return is("Hi-Hat") || is("Cymbal") || is("Triangle") ? 1 : 0.7;
}

Haptic effect_for(const Instrument& instrument) {
  if (instrument.is_drum) return {haptics::Transient{sharpness_of(instrument)}};
  // The fade keeps two notes in a row apart.
  return {haptics::Periodic{150_ms, 6_ms, haptics::Form::sine, haptics::Style::strong, {.fade = 40_ms}}};
}

Result<Score> read_as_touch(const Source& source, Report& report) {
  return read(source.bytes, report).and_then([&](const Song& song) {
    return touch::keep_playable(score_of(song, {std::string(source.name)}), report);
  });
}

}  // namespace

Score score_of(const Song& song, const TouchOptions& options) {
  Score score{.timelines = {{.name = options.name}}};
  std::vector<Track>& tracks = score.timelines[0].tracks;
  if (!options.media_path.empty()) tracks.push_back({"music", Media{options.media_path, {}, song.duration}});
  FreshNames names(score);
  for (const Instrument& instrument : song.instruments) {
    const Effect& effect =
        score.effects.emplace_back(Effect{names.claim(instrument.name), effect_for(instrument), 0.75});
    Launches launches;
    for (const Note& note : instrument.notes) {
      Launch& launch = launches.items.emplace_back(Launch{note.start, effect.name});
      if (options.velocity) launch.magnitude = rounded(note.velocity / 127.0, 3);
      if (instrument.is_drum) continue;
      if (options.length && note.length > Time{}) launch.duration = note.length;
      if (options.pitch) launch.period = period_of(note.pitch);
    }
    tracks.push_back({effect.name, std::move(launches)});
  }
  haptics::divide_long_timeline(score);
  return score;
}

}  // namespace midi

const Format midi_format{.name = "midi",
                         .extension = ".mid",
                         .touch_only = true,
                         .recognises = [](const Source& source) { return midi::is_midi(source.bytes); },
                         .read = midi::read_as_touch};

}  // namespace troupe
