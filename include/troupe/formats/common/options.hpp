#pragma once

#include <optional>
#include <string>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/sequence_lengths.hpp"

namespace troupe {

class Gltf;

struct ExportOptions {
  /// Where a format that must unroll a timeline stops. Needed for one that plays for over 24 hours.
  std::optional<Time> until;
  robot::SequenceLengths sequence_lengths;
  /// If not empty, a format that unrolls timelines writes this one alone, and not those that it launches as
  /// well.
  std::string only_clip;
  /// Who performs, for a format that holds a performance and not a score. Null for nobody.
  const Character* character = nullptr;
  const Gltf* avatar = nullptr;  ///< The character's model, of which a glTF export is a copy.
  PerformerOptions performer;
  std::string name;  ///< For the whole, in a format that needs one, as Kotlin's object does. It is usually
                     ///< the file's stem.
};

}  // namespace troupe
