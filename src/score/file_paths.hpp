#pragma once

#include "troupe/score/score.hpp"

// The files that a score refers to.

namespace troupe {

/// `SomeScore` may be const.
template <class SomeScore, class Visit>
void for_each_media(SomeScore& score, const Visit& visit) {
  for (auto& timeline : score.timelines) {
    for (auto& track : timeline.tracks) {
      if (auto* media = std::get_if<Media>(&track.content)) visit(*media, track);
    }
  }
}

template <class SomeScore, class Visit>
void for_each_path(SomeScore& score, const Visit& visit) {
  for_each_media(score, [&](auto& media, const Track& /*track*/) { visit(media.path); });
  for (auto& effect : score.effects) {
    auto* haptic = std::get_if<Haptic>(&effect.shape);
    auto* waveform = haptic != nullptr ? std::get_if<haptics::Waveform>(&haptic->kind) : nullptr;
    if (waveform != nullptr && !waveform->path.empty()) visit(waveform->path);
  }
}

/// Respells the paths of a score that lies at `from`, so that they work from `to`.
void move_paths(Score& score, std::string_view from, std::string_view to);

}  // namespace troupe
