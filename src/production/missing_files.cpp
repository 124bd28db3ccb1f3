#include "production/missing_files.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe::production {
namespace {

void look_for_media(const fs::path& folder, const Media& media, std::string place, Report& report) {
  if (std::error_code ignored; !fs::is_regular_file(folder / media.path, ignored))
    report.warn(std::move(place), "its file " + in_quotes(media.path) + " is missing");
}

class MissingFiles {
 public:
  MissingFiles(const fs::path& score_file, Assets& assets, Unsought& unsought, Report& report)
      : folder_(score_file.parent_path()), assets_(assets), unsought_(unsought), report_(report) {}

  void find_in(const Score& score) {
    for (const Timeline& timeline : score.timelines) {
      for (const Track* track : playing_tracks(timeline)) {
        for_each_item(*track, [&](const auto& item) { this->look_for(item, {timeline, *track, item.time}); });
      }
    }
  }

 private:
  struct Place {
    const Timeline& timeline;
    const Track& track;
    Time time;

    [[nodiscard]] std::string text() const { return place_of(timeline.name, track.name, time); }
  };

  template <class Item>
  void look_for(const Item& /*needs_no_file*/, const Place& /*place*/) {}
  void look_for(const SpriteKey& key, const Place& place) { look_for_sprite(key.asset, place); }
  void look_for(const Flipbook& flipbook, const Place& place) { look_for_sprite(flipbook.sequence, place); }

  void look_for(const Media& media, const Place& place) {
    look_for_media(folder_, media, place.text(), report_);
  }

  void look_for(const SoundCue& cue, const Place& place) {
    for (const auto& group : cue.groups) {
      for (const SoundChoice& choice : group) look_for_sound(choice.sound, place);
    }
  }

  void look_for_sound(const SoundId& sound, const Place& place) {
    if (!sounds_.insert(sound.id).second || assets_.sounds().find(sound) != nullptr) return;
    unsought_.sounds = unsought_.sounds || assets_.sounds().empty();
    if (is_unheard_of(sound)) {
      std::vector<std::string_view> names;
      for (const auto& entry : assets_.given_sound_names()) names.emplace_back(entry.second);
      report_.warn(place.text(),
                   "the sound " + in_quotes(sound.name) + " is in no clip of --assets, and has no audio file",
                   did_you_mean(sound.name, names));
    } else if (!assets_.sounds().empty()) {
      assets_.warn_of_sound(sound, place.text(), report_);
    }
  }

  bool is_unheard_of(const SoundId& sound) {
    if (sound.name.empty()) return false;
    const SoundNames& known = assets_.given_sound_names();
    return !known.empty() && !known.contains(sound.id);
  }

  void look_for_sprite(std::string_view name, const Place& place) {
    if (!sprites_.insert(name).second) return;
    if (!assets_.has_sprites()) {
      unsought_.sprites = true;
    } else if (!assets_.sequence_lengths()(name)) {
      assets_.warn_of_sprite(name, place.text(), report_);
    }
  }

  fs::path folder_;
  Assets& assets_;
  Unsought& unsought_;
  Report& report_;
  std::set<std::uint32_t> sounds_;
  std::set<std::string_view> sprites_ = {SpriteKey::clear_asset, SpriteKey::empty_asset};
};

}  // namespace

void Unsought::add_note(Report& report) const {
  if (!sprites && !sounds) return;
  const std::string_view one = sprites ? "sprites" : "sound files";
  report.note("",
              fmt::format("{} were not looked for, since no folder of them was found",
                          sprites && sounds ? "sprites and sound files" : one),
              "name it with --assets");
}

void find_missing_files(const Score& score, const fs::path& file, Assets& assets, Unsought& unsought,
                        Report& report) {
  MissingFiles(file, assets, unsought, report).find_in(score);
}

void find_missing_media(const Document& document, Report& report) {
  Report found;
  for (const Timeline& timeline : document.score.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      if (const auto* media = std::get_if<Media>(&track->content))
        look_for_media(document.path.parent_path(), *media, place_of(timeline.name, track->name, media->time),
                       found);
    }
  }
  for (Diagnostic& item : found.items)
    report.items.emplace_back(std::move(item)).file = document.path.string();
}

}  // namespace troupe::production
