#include "studio/playing/media.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/bytes.hpp"
#include "base/downmix.hpp"
#include "base/text.hpp"
#include "base/wav.hpp"
#include "perform/soundings.hpp"
#include "score/sound_files.hpp"

namespace troupe::studio {
namespace {

constexpr std::size_t most_columns = 16'384;

bool is_song_or_video(std::string_view path) {
  constexpr std::array<std::string_view, 9> extensions{".k3g", ".m4v", ".mid", ".midi", ".mkv",
                                                       ".mov", ".mp4", ".rmi", ".skm"};
  const std::string name = lower_case(path);
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](std::string_view each) { return name.ends_with(each); });
}

template <class Files>
auto& file_in(Files& files, const Call& call) {
  const auto found = files.find(call.text("path"));
  if (found == files.end()) refuse(in_quotes(call.text("path")) + " has not been read");
  return found->second;
}

/// For each of a call's "columns" from "from_ms" to "to_ms", what `measure` gives for its span.
template <class Value, class Measure>
void send_columns(Call& call, const Measure& measure) {
  const std::size_t columns = call.index("columns", most_columns);
  const Time from = call.time("from_ms");
  const double width_us = static_cast<double>((call.time("to_ms") - from).us) / static_cast<double>(columns);
  const auto edge = [&](std::size_t column) {
    return from + Time{static_cast<std::int64_t>(width_us * static_cast<double>(column))};
  };
  std::vector<Value> values(columns);
  for (std::size_t column = 0; column < columns; ++column)
    values[column] = measure(edge(column), std::max(edge(column + 1), edge(column) + 1_us));
  call.send<Value>(values);
}

/// Where the samples of a 16-bit WAV file lie, given its start. Null for any other file.
Json plain_layout(std::string_view start) {
  const auto data = riff_chunk(start, "WAVE", "data");
  ByteReader description(riff_chunk(start, "WAVE", "fmt ").value_or(""));
  const bool is_whole_numbers = description.little(2) == 1;
  const auto channels = static_cast<int>(description.little(2));
  const auto rate_hz = static_cast<int>(description.little(4));
  description.take(6);
  if (!data || data->empty() || !is_whole_numbers || description.little(2) != 16 ||
      !check(AudioFormat{rate_hz, channels}))
    return {};
  const auto offset = static_cast<std::size_t>(data->data() - start.data());
  return Json::Object{{"rate_hz", rate_hz},
                      {"channels", channels},
                      {"offset", offset},
                      {"size", ByteReader(start.substr(offset - 4)).little(4)}};
}

}  // namespace

MediaFiles::MediaFiles(Commands& commands, const Playback& playback) : playback_(playback) {
  offer_reading(commands);
  offer_drawing(commands);
  commands["media.list"] = [this](Call& call) { return list(call.list("paths")); };
  commands["media.path_of_sound"] = [this](Call& call) {
    const std::size_t* index = find_sound_file(sounds_, SoundId::named(call.text("name")));
    return index != nullptr ? Json(paths_[*index]) : Json();
  };
  commands["media.cued_paths"] = [this](Call&) { return cued_paths(); };
  commands["media.soundings"] = [this](Call& call) {
    return soundings(call.time("from_ms"), call.time("to_ms"), call.flag("begun"));
  };
  commands["media.notes"] = [this](Call& call) {
    return file_in(songs_, call).notes(call.time("from_ms"), call.time("to_ms"), call.flag("begun"));
  };
  commands["media.wav_header"] = [](Call& call) {
    call.reply = wav_header(format_in(call), static_cast<std::int64_t>(call.number("frames")));
    return Json();
  };
}

const midi::Song* MediaFiles::song(const std::string& path) const {
  const auto found = songs_.find(path);
  return found != songs_.end() ? &found->second.song() : nullptr;
}

void MediaFiles::offer_reading(Commands& commands) {
  // These two take a file's first bytes.
  commands["media.is_song"] = [](Call& call) { return Json(midi::is_midi(call.bytes)); };
  commands["media.plain_layout"] = [](Call& call) { return plain_layout(call.bytes); };
  commands["media.read_song"] = [this](Call& call) {
    IndexedSong read(need(midi::read(call.bytes, call.report)));
    const midi::Song& song = songs_.insert_or_assign(call.text("path"), std::move(read)).first->second.song();
    Json::Array instruments;
    for (const midi::Instrument& instrument : song.instruments) instruments.emplace_back(instrument.name);
    return Json(
        Json::Object{{"duration_ms", to_json(song.duration)}, {"instruments", std::move(instruments)}});
  };
  commands["media.begin_peaks"] = [this](Call& call) {
    const AudioFormat format = format_in(call);
    peaks_.insert_or_assign(call.text("path"), PeakPyramid(format.rate_hz, format.channels));
    return Json();
  };
  commands["media.push_peaks"] = [this](Call& call) {
    file_in(peaks_, call).push(samples_in(call));
    return Json();
  };
  commands["media.forget_peaks"] = [this](Call& call) {
    peaks_.erase(call.text("path"));
    return Json();
  };
}

void MediaFiles::offer_drawing(Commands& commands) {
  commands["media.peaks"] = [this](Call& call) {
    const PeakPyramid& peaks = file_in(peaks_, call);
    send_columns<Peak>(call, [&](Time from, Time to) { return peaks.between(from, to); });
    return Json();
  };
  // Instrument by instrument.
  commands["media.marks"] = [this](Call& call) {
    const IndexedSong& song = file_in(songs_, call);
    for (std::size_t instrument = 0; instrument < song.song().instruments.size(); ++instrument)
      send_columns<std::uint8_t>(call, [&](Time from, Time to) { return song.mark(instrument, from, to); });
    return Json();
  };
}

/// Takes the folder's paths, and gives its sounds' names and the files that a media track may play.
Json MediaFiles::list(const Json::Array& paths) {
  paths_.clear();
  for (const Json& path : paths) {
    const std::string* text = path.string();
    if (text != nullptr && (is_sound_file(*text) || is_song_or_video(*text))) paths_.push_back(*text);
  }
  Report twins;
  sounds_ = index_sound_files(paths_, twins);
  std::set<std::string_view> names;
  for (const auto& entry : sounds_) names.insert(sound_name_of(paths_[entry.second]));
  return Json::Object{{"names", Json::Array(names.begin(), names.end())},
                      {"media", Json::Array(paths_.begin(), paths_.end())}};
}

/// The files that the clip's sound cues may draw.
Json MediaFiles::cued_paths() const {
  std::set<std::string_view> paths;
  for (const SoundId& sound : sounds_cued_in(playback_.clip())) {
    if (const std::size_t* index = find_sound_file(sounds_, sound)) paths.insert(paths_[*index]);
  }
  return Json::Array(paths.begin(), paths.end());
}

/// Each file that starts to play in the span and, if asked, those that began before it. A media track's path
/// is as the score has it, and a cue's is from the opened folder.
Json MediaFiles::soundings(Time from, Time to, bool with_begun) const {
  Json::Array found;
  for (const FileSounding& sounding : soundings_of(playback_.clip(), from, to, with_begun, 0)) {
    const bool is_media = !sounding.media.empty();
    const std::size_t* index = is_media ? nullptr : find_sound_file(sounds_, sounding.sound);
    if (!is_media && index == nullptr) continue;
    found.emplace_back(Json::Object{{"path", is_media ? sounding.media : paths_[*index]},
                                    {"is_media", is_media},
                                    {"start_ms", to_json(sounding.start)},
                                    {"volume", sounding.volume}});
  }
  return found;
}

}  // namespace troupe::studio
