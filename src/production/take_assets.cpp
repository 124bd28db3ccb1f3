#include "production/take_assets.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "score/visit.hpp"

namespace troupe::production {
namespace {

/// Calls `visit(pick, track)` for each track that the take may play.
template <class Visit>
void for_each_track(const Take& take, const Visit& visit) {
  for (const Pick& pick : take.picks()) {
    for (const Timeline& timeline : extract_timeline(pick.document->score, pick.clip).timelines) {
      for (const Track* track : playing_tracks(timeline)) visit(pick, *track);
    }
  }
}

/// When a clip next starts, which ends the media of the one before. Endless if none does.
Time next_play(const Script& script, Time after) {
  const auto later = std::partition_point(script.inputs.begin(), script.inputs.end(),
                                          [&](const Script::Input& input) { return input.time <= after; });
  const auto next = std::find_if(later, script.inputs.end(),
                                 [](const Script::Input& input) { return input.binding.has_value(); });
  return next != script.inputs.end() ? next->time : Time::endless();
}

}  // namespace

robot::SpriteLibrary sprites_of(const Take& take,
                                const std::vector<RenderArguments::SpriteMapping>& image_map, Assets& assets,
                                Report& report) {
  std::set<std::string> names;
  std::set<std::string> mapped_boxes;
  for (const auto& mapping : image_map) {
    names.insert(mapping.asset);
    mapped_boxes.insert(mapping.box);
  }
  for_each_track(take, [&](const Pick& /*pick*/, const Track& track) {
    for_each_item(track, Overloaded{[&](const SpriteKey& key) {
                                      if (!mapped_boxes.contains(key.box)) names.insert(key.asset);
                                    },
                                    [&](const Flipbook& flipbook) { names.insert(flipbook.sequence); },
                                    [](const auto&) {}});
  });
  for (const auto blank : {SpriteKey::clear_asset, SpriteKey::empty_asset}) names.erase(std::string(blank));
  if (names.empty()) return {};

  robot::SpriteLibrary library = assets.sprites().load(std::vector(names.begin(), names.end()), report);
  for (const auto& mapping : image_map) library.map(mapping.box, mapping.asset);
  for (const std::string& name : names) {
    if (!assets.sequence_lengths()(name)) assets.warn_of_sprite(name, {}, report);
  }
  return library;
}

std::vector<media::PlacedSound> sounds_of(const Take& take, Assets& assets, Report& report) {
  std::map<std::string, fs::path, std::less<>> media_files;
  for_each_track(take, [&](const Pick& pick, const Track& track) {
    if (const auto* media = std::get_if<Media>(&track.content)) {
      media_files[media->path] = pick.document->path.parent_path() / media->path;
    }
  });

  std::erase_if(media_files, [&](const auto& entry) {
    if (!is_midi_file(entry.second)) return false;
    report.note({}, in_quotes(entry.first) + " is MIDI, which has no sound of its own");
    return true;
  });

  std::vector<media::PlacedSound> sounds;
  std::set<std::uint32_t> silent;
  constexpr Time stride = 10'000_ms;  // Events are exact at any frame rate.
  Take::Run run(take);
  for (Time time; time < take.length() + stride; time += stride) {
    run.advance(std::min(time, take.length()));
    for (const Event& event : run.events()) {
      if (event.kind == Event::Kind::media && media_files.contains(event.name)) {
        sounds.push_back({event.time - event.offset, media_files.find(event.name)->second, event.value,
                          event.offset, next_play(take.script(), event.time)});
      }
      if (event.kind != Event::Kind::sound) continue;
      const SoundId sound{event.id, std::string(event.name)};
      if (const fs::path* file = assets.sounds().find(sound)) {
        sounds.push_back({event.time, *file, event.value});
      } else if (silent.insert(sound.id).second) {
        assets.warn_of_sound(sound, {}, report);
      }
    }
  }
  return sounds;
}

}  // namespace troupe::production
