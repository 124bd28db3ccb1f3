#include "devices/vector/install/parcel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "devices/vector/web/unlocked_robot.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "formats/pictures/decoding.hpp"
#include "formats/table/file_names.hpp"

namespace troupe::devices::vector {
namespace {

Result<void> add_picture(std::string path, const std::string& file, std::vector<ParcelFile>& parcel) {
  return pictures::read_png(disk(), file)
      .and_then([&](const Image& /*whole*/) { return read_file(file); })
      .map([&](std::string&& bytes) {
        parcel.push_back({std::move(path), std::move(bytes)});
      });
}

std::string definition_of(Json::Array frames) {
  Json::Object segment;
  set(segment, "segmentType", "straightThrough");
  set(segment, "fileList", std::move(frames));
  Json::Object definition;
  set(definition, "loop", "doNothing");
  set(definition, "sequence", Json::Array(1, std::move(segment)));
  return to_text(std::move(definition));
}

/// With a definition, the robot has the frames in our order whatever they are called, and whatever an earlier
/// version has left beside them.
Result<void> add_sequence(const std::string& name, const std::vector<std::string>& frames,
                          std::vector<ParcelFile>& parcel) {
  const std::string folder = fmt::format("{}spriteSequences/{}/", sprite_folder, name);
  std::map<std::string, std::string> names_by_file;
  std::set<std::string> taken;
  Json::Array listed;
  for (const std::string& file : frames) {
    if (!names_by_file.contains(file)) {
      std::string stem = paths::stem(file);
      while (!taken.insert(stem).second) stem.insert(0, "_");
      names_by_file[file] = stem + ".png";
      if (auto added = add_picture(folder + names_by_file[file], file, parcel); !added) return added;
    }
    listed.emplace_back(names_by_file[file]);
  }
  parcel.push_back({folder + "definition.json", definition_of(std::move(listed))});
  return {};
}

Result<void> add_sprite(const std::string& name, const pictures::SpriteIndex::Asset& asset,
                        std::vector<ParcelFile>& parcel) {
  if (safe_stem(name) != name) {
    return failure("", "the robot finds a sprite by the name of its file, which cannot be " + in_quotes(name),
                   "call it by a plain name, with no folder");
  }
  if (!asset.still) return add_sequence(name, asset.frames, parcel);
  return add_picture(fmt::format("{}independentSprites/{}.png", sprite_folder, name), asset.frames[0],
                     parcel);
}

/// A key of sound that has only its kind and its time is there to give a clip its length.
bool is_blank(const RobotClip& clip) {
  const Json::Array& keys = *clip.keys.array();
  return std::all_of(keys.begin(), keys.end(), [](const Json& key) {
    const Json* kind = key.find("Name");
    return kind != nullptr && *kind == Json("RobotAudioKeyFrame") && key.object()->size() == 2;
  });
}

}  // namespace

Result<std::vector<ParcelFile>> parcel_of(std::span<const RobotClip> clips,
                                          const pictures::SpriteStack& sprites, Report& report) {
  if (std::all_of(clips.begin(), clips.end(), is_blank)) {
    return failure("", "nothing is left for the robot to play",
                   "give it a face, a movement, lights or a sound of the robot's; `troupe play` plays touch "
                   "and audio files");
  }
  std::set<std::string> names;
  for (const RobotClip& clip : clips) names.insert(clip.sprites.begin(), clip.sprites.end());
  std::vector<ParcelFile> parcel;
  for (const std::string& name : names) {
    const pictures::SpriteIndex::Asset* asset = sprites.find(name);
    if (asset == nullptr) {
      report.warn({}, "the sprite " + in_quotes(name) + " was not found, so the robot must have it already",
                  "if it is yours, name its folder with --assets");
    } else if (auto added = add_sprite(name, *asset, parcel); !added) {
      return failure(added.error());
    }
  }
  for (const RobotClip& clip : clips)
    parcel.push_back({fmt::format("{}{}.json", clip_folder, console_word(clip.name)), clip.file_text()});
  return parcel;
}

}  // namespace troupe::devices::vector
