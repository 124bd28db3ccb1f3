#pragma once

#include <optional>

#include "cast/actor.hpp"
#include "production/transcripts.hpp"
#include "troupe/perform/voice.hpp"

// A recorded voice, heard in the way that was asked for.

namespace troupe::production {

[[nodiscard]] Result<void> hear_mouth(Recording& recording, const ListeningArguments& how,
                                      const std::optional<Transcript>& transcript,
                                      const Recording::OnFrame& on_frame);

void warn_if_mouthless(const Actor& actor, Listener& listener);

/// A whole performance. `place` is as `Transcripts` takes it.
[[nodiscard]] Result<Score> score_of_voice(Recording& recording, const Character& character,
                                           const ListeningArguments& listening, const fs::path& place,
                                           const VoiceOptions& options, Report& report);

}  // namespace troupe::production
