#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

#include "studio/playing/media.hpp"
#include "studio/playing/voice_listeners.hpp"
#include "troupe/speech/live_lip_sync.hpp"
#include "troupe/speech/loudness_sync.hpp"

namespace troupe::studio {

/// Makes timelines of recordings and songs, and has the character follow a live voice.
class Voice {
 public:
  /// It refers to all of them.
  Voice(Commands& commands, Editor& editor, const Casting& casting, Playback& playback,
        const MediaFiles& media);

 private:
  struct Live {
    std::uint64_t casting_revision;
    int rate_hz;
    LoudnessSettings settings;
    std::variant<LiveLipSync, LoudnessSync> sync;
  };

  void begin(const Call& call);
  Listener& listener();
  void follow_live(const Call& call);

  const Casting& casting_;
  Playback& playback_;
  std::unique_ptr<Listener> listener_;
  std::optional<Live> live_;
};

}  // namespace troupe::studio
