#include "studio/playing/media.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "base/bytes.hpp"
#include "base/downmix.hpp"
#include "base/text.hpp"
#include "base/wav.hpp"
#include "player/clip_data.hpp"
#include "score/sound_files.hpp"

namespace troupe::studio {
namespace {

constexpr std::size_t most_columns = 16'384;
/// A sound cue that began longer ago than this is taken to be over.
constexpr Time longest_cue = 30'000_ms;

bool is_song_or_video(std::string_view path) {
  constexpr std::array<std::string_view, 9> extensions{".k3g", ".m4v", ".mid", ".midi", ".mkv",
                                                       ".mov", ".mp4", ".rmi", ".skm"};
  const std::string name = lower_case(path);
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](std::string_view each) { return name.ends_with(each); });
}

std::vector<const SoundCue*> sound_cues_of(const Clip& clip) {
  std::vector<const SoundCue*> cues;
  for (const Section& section : clip.data().sections) {
    for (const Cue& cue : section.host_cues.items) {
      if (const auto* sounds = std::get_if<SoundCue>(&cue)) cues.push_back(sounds);
    }
  }
  return cues;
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

AudioFormat format_in(const Call& call) {
  constexpr std::size_t any_int = 1U << 30U;
  const AudioFormat format{static_cast<int>(call.index("rate_hz", any_int)),
                           static_cast<int>(call.index("channels", any_int))};
  need(check(format));
  return format;
}

std::vector<float> samples_in(const Call& call) {
  std::vector<float> samples(call.bytes.size() / sizeof(float));
  if (!samples.empty()) std::memcpy(samples.data(), call.bytes.data(), samples.size() * sizeof(float));
  return samples;
}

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
  for (const SoundCue* cue : sound_cues_of(playback_.clip())) {
    for (const std::vector<SoundChoice>& group : cue->groups) {
      for (const SoundChoice& choice : group) {
        if (const std::size_t* index = find_sound_file(sounds_, choice.sound)) paths.insert(paths_[*index]);
      }
    }
  }
  return Json::Array(paths.begin(), paths.end());
}

/// Each file that starts to play in the span and, if asked, those that began before it. A media track's path
/// is as the score has it, and a cue's is from the opened folder.
Json MediaFiles::soundings(Time from, Time to, bool with_begun) const {
  const Clip& clip = playback_.clip();
  Json::Array found;
  const auto add = [&](std::string_view path, const Event& event, Time played) {
    found.emplace_back(Json::Object{{"path", path},
                                    {"is_media", event.kind == Event::Kind::media},
                                    {"start_ms", to_json(played - event.offset)},
                                    {"volume", event.value}});
  };
  const auto add_cue = [&](const Event& event, Time played) {
    if (event.kind != Event::Kind::sound) return;
    const std::size_t* index = find_sound_file(sounds_, {event.id, std::string(event.name)});
    if (index != nullptr) add(paths_[*index], event, played);
  };
  if (with_begun && !sound_cues_of(clip).empty())
    for_each_event(clip, std::max(from - longest_cue, Time{}), from, add_cue);
  for_each_event(clip, from, to, [&](const Event& event, Time played) {
    add_cue(event, played);
    if (event.kind == Event::Kind::media && (with_begun || event.offset == Time{}))
      add(event.name, event, played);
  });
  return found;
}

}  // namespace troupe::studio
