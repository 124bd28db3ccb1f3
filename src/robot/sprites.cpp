#include "troupe/robot/sprites.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

// The usual sign for a picture, two hills and a sun in a frame. `x` and `y` are from its middle.
bool in_picture_sign(int x, int y) {
  const int inset = std::min(32 - std::abs(x), 24 - std::abs(y));
  if (inset < 6) return inset >= 0 && inset < 3;
  const bool sun = (x - 15) * (x - 15) + (y + 10) * (y + 10) <= 28;
  return sun || y >= std::abs(x + 10) - 7 || y >= std::abs(x - 13) + 3;
}

// Hatched all over, so that it shows in a box of any size.
Image draw_placeholder() {
  Image image = Image::filled(screen_width, screen_height);
  for (int y = 0; y < screen_height; ++y) {
    for (int x = 0; x < screen_width; ++x) {
      const int across = x - screen_width / 2;
      const int down = y - screen_height / 2;
      const bool near_sign = std::abs(across) < 38 && std::abs(down) < 30;
      if (in_picture_sign(across, down)) image.at(x, y) = {208, 208, 208};
      if (!near_sign && (x + y) % 12 < 2) image.at(x, y) = {72, 72, 72};
    }
  }
  return image;
}

const Image* frame_of(const std::vector<Image>& frames, const SpriteDraw& sprite) {
  const auto count = static_cast<std::int64_t>(frames.size());
  if (count == 0 || sprite.frame < 0) return nullptr;
  switch (sprite.ending) {
    case SpriteKey::Ending::loop: return &frames[sprite.frame % count];
    case SpriteKey::Ending::hold: return &frames[std::min(sprite.frame, count - 1)];
    case SpriteKey::Ending::clear: break;
  }
  return sprite.frame < count ? &frames[sprite.frame] : nullptr;
}

}  // namespace

SpriteLibrary::SpriteLibrary() : built_in_placeholder_(draw_placeholder()) {}

void SpriteLibrary::add_picture(std::string name, Image picture) {
  Asset asset{.still = true};
  asset.frames.push_back(std::move(picture));
  assets_.insert_or_assign(std::move(name), std::move(asset));
}

void SpriteLibrary::add_sequence(std::string name, std::vector<Image> frames) {
  assets_.insert_or_assign(std::move(name), Asset{.frames = std::move(frames)});
}

void SpriteLibrary::map(std::string box, std::string asset) {
  image_map_.insert_or_assign(std::move(box), std::move(asset));
}

SequenceLengths SpriteLibrary::lengths() const {
  return [this](std::string_view name) -> std::optional<std::size_t> {
    const auto found = assets_.find(name);
    if (found == assets_.end()) return std::nullopt;
    return found->second.frames.size();
  };
}

const Image* SpriteLibrary::picture(const SpriteDraw& sprite) const {
  if (sprite.asset == SpriteKey::clear_asset) return nullptr;
  const auto mapped = image_map_.find(sprite.box);
  const std::string_view name = mapped == image_map_.end() ? sprite.asset : std::string_view(mapped->second);
  if (name == SpriteKey::clear_asset || name == SpriteKey::empty_asset) return nullptr;

  if (const auto found = assets_.find(name); found != assets_.end()) {
    const Asset& asset = found->second;
    return asset.still ? asset.frames.data() : frame_of(asset.frames, sprite);
  }
  const auto own = assets_.find(placeholder_asset);
  return own == assets_.end() || own->second.frames.empty() ? &built_in_placeholder_
                                                            : own->second.frames.data();
}

}  // namespace troupe::robot
