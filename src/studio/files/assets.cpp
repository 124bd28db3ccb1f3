#include "studio/files/assets.hpp"

#include "base/text.hpp"
#include "cast/sound_naming.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::studio {
namespace {

SoundNames sound_names_for(const Score& score, const Shelf& shelf, const Json::Array& known) {
  SoundNames names;
  const std::set<std::string> twins = json_twins_of(score);
  for (const std::string& path : shelf.listed()) {
    if (twins.contains(lower_case(paths::filename(path))))
      learn_sound_names_in(shelf.read(path).value_or(""), names);
  }
  for (const Json& name : known) {
    if (name.string() != nullptr) names.emplace(SoundId::named(*name.string()).id, *name.string());
  }
  return names;
}

}  // namespace

Assets::Assets(Commands& commands, const Shelf& shelf) {
  // Says whether anything changed.
  commands["assets.find"] = [this, &shelf](Call& call) {
    const std::string folder = folder_near(shelf, call.text("path"), "sprites");
    std::vector<std::string> files = need(shelf.list(folder, call.report));
    std::erase_if(files, [](const std::string& file) { return paths::extension(file) != ".png"; });
    if (files == indexed_) return Json(false);
    pictures::SpriteIndex found = need(pictures::SpriteIndex::open(shelf, folder, call.report));
    if (shelf.is_wanting()) return Json(false);
    sprites_ = std::move(found);
    indexed_ = std::move(files);
    ++revision_;
    return Json(true);
  };
  // Takes and gives a .troupe file, and says whether any sound still has only an id. "known" has more names.
  commands["assets.name_sounds"] = [&shelf](Call& call) {
    Score score = need(read_score(call.bytes, call.report)).score;
    if (has_unnamed_sounds(score))
      apply_sound_names(sound_names_for(score, shelf, call.list("known")), score);
    call.reply = need(write_score(score, "troupe", {}, call.report));
    return Json(has_unnamed_sounds(score));
  };
}

std::string folder_near(const Shelf& shelf, const std::string& file, std::string_view name) {
  for (std::string near = paths::normal(file); !near.empty() && near != "/";) {
    near = paths::parent(near);
    if (std::string folder = paths::join(near, name); shelf.kind(folder) == Files::Kind::folder)
      return folder;
  }
  return {};
}

}  // namespace troupe::studio
