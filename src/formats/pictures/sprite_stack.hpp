#pragma once

#include "formats/pictures/sprite_index.hpp"

namespace troupe::pictures {

/// Several folders of sprites as one, with the members of a `SpriteIndex`. A name is the first folder's that
/// has it.
class SpriteStack {
 public:
  /// It refers to `files`.
  explicit SpriteStack(const Files& files) : files_(&files) {}

  /// Beneath the folders so far.
  [[nodiscard]] Result<void> add(const std::string& folder, Report& report);

  [[nodiscard]] robot::SequenceLengths lengths() const;
  [[nodiscard]] robot::SpriteLibrary load(std::span<const std::string> names, Report& report) const;
  [[nodiscard]] const SpriteIndex::Asset* find(std::string_view name) const;

 private:
  const Files* files_;
  std::vector<SpriteIndex> indexes_;
};

}  // namespace troupe::pictures
