#pragma once

#include "commands.hpp"
#include "production/transcripts.hpp"

namespace troupe::cli {

/// From recordings to files of mouth cues. It refers to its members, and may be shared between threads.
struct Cueing {
  const ListeningArguments& listening;
  const Transcripts& transcripts;
  const cues::Options& options;

  struct Files {
    fs::path input;
    fs::path place;   ///< As `Transcripts` takes it.
    fs::path output;  ///< If empty, standard output, which gets live TSV line by line.
  };

  [[nodiscard]] Result<void> run(const Files& files, Report& report,
                                 const Recording::OnProgress& on_progress) const;
};

}  // namespace troupe::cli
