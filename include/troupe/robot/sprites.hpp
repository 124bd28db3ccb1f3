#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/image.hpp"
#include "troupe/robot/pose.hpp"
#include "troupe/robot/sequence_lengths.hpp"

namespace troupe::robot {

/// The user's picture of this name stands in for any that they lack.
inline constexpr std::string_view placeholder_asset = "missing_asset_placeholder";

/// Named pictures and sequences, and an image map that gives a sprite box another asset than its keys name.
class SpriteLibrary {
 public:
  SpriteLibrary();

  /// Both replace any asset of this name. A picture stays up whatever its key's ending; a sequence shows one
  /// frame a tick, and then ends as its key says.
  void add_picture(std::string name, Image picture);
  void add_sequence(std::string name, std::vector<Image> frames);

  /// Every key of `box` but a clear now shows `asset`.
  void map(std::string box, std::string asset);

  /// The frame counts of the assets that were added. It refers to this library.
  [[nodiscard]] SequenceLengths lengths() const;

  /// What `sprite` shows, or null for nothing. An unknown asset shows `placeholder_asset`, or else a built-in
  /// picture. Valid until the library changes.
  [[nodiscard]] const Image* picture(const SpriteDraw& sprite) const;

 private:
  struct Asset {
    std::vector<Image> frames;
    bool still = false;
  };

  std::map<std::string, Asset, std::less<>> assets_;
  std::map<std::string, std::string, std::less<>> image_map_;
  Image built_in_placeholder_;
};

}  // namespace troupe::robot
