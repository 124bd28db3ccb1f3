#pragma once

#include "troupe/base/file_reader.hpp"
#include "troupe/score/score.hpp"

namespace troupe::troupe_file {

/// Gives each Waveform the samples of its file. If that cannot be read, it keeps those that were saved with
/// it, and is a warning if it has none.
void load_waveforms(Score& score, const FileReader& beside, Report& report);

}  // namespace troupe::troupe_file
