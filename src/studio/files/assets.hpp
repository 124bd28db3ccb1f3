#pragma once

#include <cstdint>

#include "formats/pictures/sprite_index.hpp"
#include "studio/shelf.hpp"

namespace troupe::studio {

/// The sprites that go with the open score: those of the nearest "sprites" folder, or else of the whole
/// opened folder.
class Assets {
 public:
  /// It refers to `shelf`.
  Assets(Commands& commands, const Shelf& shelf);

  /// Loading from it asks the shelf for the pictures.
  [[nodiscard]] const pictures::SpriteIndex& sprites() const { return sprites_; }
  /// For a bake or an export. It refers to this object, and reads no file.
  [[nodiscard]] robot::SequenceLengths sequence_lengths() const { return sprites_.lengths(); }

  /// It rises whenever the sprites may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  pictures::SpriteIndex sprites_;
  std::vector<std::string> indexed_;
  std::uint64_t revision_ = 1;
};

/// The nearest folder of this name beside or above `file`, or else the opened folder.
std::string folder_near(const Shelf& shelf, const std::string& file, std::string_view name);

}  // namespace troupe::studio
