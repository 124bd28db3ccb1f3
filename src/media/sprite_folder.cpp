#include "troupe/media/sprite_folder.hpp"

#include "formats/pictures/sprite_index.hpp"
#include "media/disk.hpp"

namespace troupe::media {

SpriteFolder::SpriteFolder() : index_(std::make_shared<pictures::SpriteIndex>()) {}

Result<SpriteFolder> SpriteFolder::open(const std::filesystem::path& folder, Report& report) {
  return pictures::SpriteIndex::open(disk(), folder.string(), report).map([](pictures::SpriteIndex&& index) {
    SpriteFolder found;
    found.index_ = std::make_shared<pictures::SpriteIndex>(std::move(index));
    return found;
  });
}

robot::SequenceLengths SpriteFolder::lengths() const {
  return index_->lengths();
}

robot::SpriteLibrary SpriteFolder::load(std::span<const std::string> names, Report& report) const {
  return index_->load(names, report);
}

}  // namespace troupe::media
