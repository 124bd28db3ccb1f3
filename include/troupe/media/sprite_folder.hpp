#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/robot/sprites.hpp"

namespace troupe::pictures {
class SpriteIndex;
}

namespace troupe::media {

/// The pictures and sequences in a folder tree, found but not yet decoded. docs/screen.md gives the layout.
class SpriteFolder {
 public:
  /// Holds nothing.
  SpriteFolder();

  /// A damaged definition file is a warning.
  [[nodiscard]] static Result<SpriteFolder> open(const std::filesystem::path& folder, Report& report);

  /// Frame counts, with nothing decoded. It refers to this object.
  [[nodiscard]] robot::SequenceLengths lengths() const;

  /// Decodes the assets of these names, and the user's placeholder. Names that are not here are passed over
  /// without a word. A damaged picture is a warning.
  [[nodiscard]] robot::SpriteLibrary load(std::span<const std::string> names, Report& report) const;

 private:
  std::shared_ptr<const pictures::SpriteIndex> index_;
};

}  // namespace troupe::media
