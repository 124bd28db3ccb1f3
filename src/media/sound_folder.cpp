#include "media/sound_folder.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "score/sound_files.hpp"

namespace troupe::media {

namespace fs = std::filesystem;

Result<SoundFolder> SoundFolder::open(const fs::path& folder, Report& report) {
  const Result<std::vector<fs::path>> files = list_files(folder, report);
  if (!files) return failure(files.error());
  const std::vector<std::string> paths(files->begin(), files->end());
  SoundFolder found;
  for (const auto& [id, index] : index_sound_files(paths, report)) found.files_.emplace(id, paths[index]);
  return found;
}

const fs::path* SoundFolder::find(const SoundId& sound) const {
  return find_sound_file(files_, sound);
}

SoundId SoundFolder::named(SoundId sound) const {
  const fs::path* file = sound.name.empty() ? find(sound) : nullptr;
  if (file != nullptr && decimal_id_of(file->native()) != sound.id)
    sound.name = as_utf8(sound_name_of(file->native()));
  return sound;
}

}  // namespace troupe::media
