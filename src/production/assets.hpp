#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cast/sound_naming.hpp"
#include "formats/pictures/sprite_stack.hpp"
#include "media/sound_folder.hpp"
#include "production/inputs.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::production {

/// Several folders of sounds as one, with the members of a `SoundFolder`. A sound is the first folder's that
/// has it.
class SoundStack {
 public:
  /// Beneath the folders so far.
  [[nodiscard]] Result<void> add(const fs::path& folder, Report& report);

  [[nodiscard]] bool empty() const;
  [[nodiscard]] const fs::path* find(const SoundId& sound) const;
  [[nodiscard]] SoundId named(SoundId sound) const;

 private:
  std::vector<media::SoundFolder> folders_;
};

/// The user's sprites, sounds and groups. Each kind is looked for when it is first needed: in the folder that
/// `--assets` names, and then in the nearest folder of the usual name in or above the input.
class Assets {
 public:
  /// Of no input as yet. It refers to `listener`.
  explicit Assets(Listener& listener) : listener_(&listener) {}

  /// Fails if `folder` is given but is no folder.
  [[nodiscard]] static Result<Assets> open(const fs::path& input, const fs::path& folder, Listener& listener);

  /// As `open`, for the next of several inputs. Folders that they share are read only once.
  [[nodiscard]] Result<void> move_to(const fs::path& input, const fs::path& folder);

  const pictures::SpriteStack& sprites();
  const SoundStack& sounds();
  robot::Repertoire repertoire();

  /// Warns that a picture or a sound is not among the user's, and says where it should be.
  void warn_of_sprite(std::string_view name, std::string place, Report& report) const;
  void warn_of_sound(const SoundId& sound, std::string place, Report& report) const;

  [[nodiscard]] bool has_sprites() const { return !folders_for("sprites").empty(); }

  /// It refers to this object.
  robot::SequenceLengths sequence_lengths();

  /// The names in the JSON clips of `--assets`.
  const SoundNames& given_sound_names();

  /// Names the sounds that have only an id, from the JSON clips of the input folder and of `--assets`, and
  /// for a binary file also those of the nearest `animations` folder.
  void name_sounds(Document& document);

  /// Where a kind of asset is looked for, in order.
  [[nodiscard]] std::vector<fs::path> folders_for(std::string_view usual_name) const;

 private:
  const SoundNames& sound_names_in(const fs::path& folder);

  Listener* listener_;
  fs::path input_;
  fs::path folder_;
  std::optional<pictures::SpriteStack> sprites_;
  std::optional<SoundStack> sounds_;
  std::map<fs::path, SoundNames> sound_names_;  // By folder.
};

}  // namespace troupe::production
