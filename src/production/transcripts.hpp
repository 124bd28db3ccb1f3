#pragma once

#include "production/arguments.hpp"
#include "production/recording.hpp"

namespace troupe::production {

/// What `--text` gives for each input.
class Transcripts {
 public:
  /// Reads the dictionary, and the text if it is one file. `names_file` rules out the words themselves.
  [[nodiscard]] static Result<Transcripts> open(const ListeningArguments& arguments, Report& report,
                                                bool names_file = false);

  /// Empty without `--text`, and with a warning if the folder has none for this recording. `place` is its
  /// path within the folder of recordings that was named, or else its name.
  [[nodiscard]] std::optional<Transcript> of(const fs::path& place, Report& report) const;

 private:
  std::optional<Transcript> common_;  // With a folder, only its dictionary counts.
  fs::path folder_;
};

}  // namespace troupe::production
