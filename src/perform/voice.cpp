#include "troupe/perform/voice.hpp"

#include <algorithm>

#include "character/expression_names.hpp"
#include "character/loudness_rules.hpp"
#include "perform/delivery.hpp"
#include "perform/mouth_tracks.hpp"
#include "perform/voice_touch.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

/// All but `sil`, in order.
std::vector<std::string_view> visemes_of(const Sheet& sheet) {
  std::vector<std::string_view> names = expression_names(sheet, Expression::Kind::viseme);
  std::erase(names, viseme_names[0]);
  return names;
}

template <class Moments>
Result<void> check_times(const Moments& moments, Time duration) {
  Time earliest;
  for (const auto& moment : moments) {
    if (moment.time < earliest)
      return failure(to_string(moment.time), "the times do not rise from 0", "give one stream at a time");
    earliest = std::min(moment.time, Time::endless()) + 1_us;
  }
  if (std::max(earliest, duration) <= limits::timeline_length) return {};
  return failure({}, "the line is longer than the limit of " + to_string(limits::timeline_length));
}

std::vector<Marker> markers_of(std::span<const SpokenWord> words, const Prosody& prosody) {
  std::vector<Marker> markers;
  for (const SpokenWord& word : words) markers.push_back({word.start, word.text});
  for (const Prosody::Phrase& phrase : prosody.phrases)
    markers.insert(markers.end(), {{phrase.start, "speech_start"}, {phrase.end, "speech_stop"}});
  std::stable_sort(markers.begin(), markers.end(),
                   [](const Marker& a, const Marker& b) { return a.time < b.time; });
  return markers;
}

Result<Score> assemble(std::vector<Track> mouth, const Prosody& prosody, std::span<const SpokenWord> words,
                       Time duration, const Character& character, const VoiceOptions& options) {
  Time end = std::max(duration, MouthFrame::length);
  if (!prosody.phrases.empty()) end = std::max(end, prosody.phrases.back().end + 300_ms);
  for (const Track& track : mouth) end = std::max(end, std::get<Curve>(track.content).items.back().time);
  Score score{.timelines = {{.name = options.name, .markers = markers_of(words, prosody), .end = end}}};
  std::vector<Track>& tracks = score.timelines[0].tracks;
  if (!options.media_path.empty()) tracks.push_back({"voice", Media{options.media_path, {}, duration}});
  return add_delivery(prosody, character, options, score).map([&] {
    tracks.insert(tracks.end(), std::move_iterator(mouth.begin()), std::move_iterator(mouth.end()));
    return std::move(score);
  });
}

}  // namespace

void follow(Performer& performer, const MouthFrame& frame) {
  performer.speak(frame.weights, MouthFrame::length);
  performer.set_speaking(frame.speaking);
  if (frame.emphasis > 0) performer.emphasize(frame.emphasis);
}

Result<void> follow(Performer& performer, const LoudnessPulse& pulse, const LoudnessSettings& settings) {
  constexpr Time longest_wait = 200_ms;
  performer.set_speaking(pulse.speaking);
  if (pulse.emphasis > 0) performer.emphasize(pulse.emphasis);
  const auto shown = [&](const LoudnessPulse::Shape& shape) {
    return ShownViseme{shape.strength > 0 ? trigger_viseme(settings, shape.trigger) : "", shape.strength};
  };
  return performer.show_visemes(std::array{shown(pulse.shapes[0]), shown(pulse.shapes[1])},
                                settings.update_delay + longest_wait);
}

bool speaks_by_loudness(const Sheet& sheet) {
  const std::vector<std::string_view> own = visemes_of(sheet);
  return sheet.loudness || (!own.empty() && std::find_first_of(own.begin(), own.end(), viseme_names.begin(),
                                                               viseme_names.end()) == own.end());
}

LoudnessSettings loudness_for(const Sheet& sheet) {
  LoudnessSettings settings = sheet.loudness.value_or(LoudnessSettings{});
  const std::vector<std::string_view> own = visemes_of(sheet);
  bool has_all = true;
  for (std::size_t i = 0; !trigger_viseme(settings, i).empty(); ++i)
    has_all = has_all && std::find(own.begin(), own.end(), trigger_viseme(settings, i)) != own.end();
  if (!settings.triggers.empty() || has_all) return settings;
  for (const std::string_view name : own) settings.triggers.push_back({std::string(name)});
  return settings;
}

Result<Score> score_of(const SpokenLine& line, const Character& character, const VoiceOptions& options) {
  return check_times(line.frames, line.duration).and_then([&] {
    Prosody prosody;
    for (const MouthFrame& frame : line.frames)
      prosody.add(frame.time, frame.viseme != 0, frame.speaking, frame.emphasis);
    Result<Score> score =
        assemble(mouth_tracks(line.frames), prosody, line.words, line.duration, character, options);
    if (score && options.touch) add_touch(touch_of(line.frames), *score);
    return score;
  });
}

Result<Score> score_of(std::span<const LoudnessPulse> pulses, const LoudnessSettings& settings, Time duration,
                       const Character& character, const VoiceOptions& options) {
  return check_times(pulses, duration).and_then([&] {
    Prosody prosody;
    for (const LoudnessPulse& pulse : pulses)
      prosody.add(pulse.time, pulse.level > 0, pulse.speaking, pulse.emphasis);
    Result<Score> score =
        assemble(mouth_tracks(pulses, settings, character), prosody, {}, duration, character, options);
    if (score && options.touch) add_touch(touch_of(pulses), *score);
    return score;
  });
}

}  // namespace troupe
