#include "studio/assets.hpp"

namespace troupe::studio {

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
