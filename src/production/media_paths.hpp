#pragma once

#include "production/outputs.hpp"

// The files that a score refers to, when the score goes elsewhere.

namespace troupe::production {

/// Its media's and its waveforms'.
std::vector<fs::path> files_used_by(const Document& document);

/// Fails if `output` is one of those.
[[nodiscard]] Result<void> spare_files(const fs::path& output, std::span<const fs::path> used);

/// Their paths are relative to their score, so they must follow it from one file's folder to another's.
void move_media(Score& score, const fs::path& from, const fs::path& to);

/// Copies the media of the score in the file `from` into `folder`, and makes the score refer to the copies.
/// What cannot be copied is a warning.
void bundle_media(Score& score, const fs::path& from, const fs::path& folder, OutputNames& names,
                  Report& report);

}  // namespace troupe::production
