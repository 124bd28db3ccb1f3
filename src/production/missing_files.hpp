#pragma once

#include "production/assets.hpp"

namespace troupe::production {

/// What a check had no way to look for.
struct Unsought {
  bool sprites = false;
  bool sounds = false;

  /// One note, if there is anything to say.
  void add_note(Report& report) const;
};

/// Warns once of each medium, sprite and sound that the score of `file` needs and that is missing.
void find_missing_files(const Score& score, const fs::path& file, Assets& assets, Unsought& unsought,
                        Report& report);

/// The same for media alone.
void find_missing_media(const Document& document, Report& report);

}  // namespace troupe::production
