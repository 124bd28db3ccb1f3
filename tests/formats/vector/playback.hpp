#pragma once

#include <vector>

#include "clips.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::test {

using Channels = std::vector<float>;

/// The robot's channels on each of the first `ticks` ticks of `timeline`, in its own profile.
inline std::vector<Channels> play_ticks(const Score& score, const std::string& timeline, std::int64_t ticks) {
  Performer performer(robot::vector_body());
  must(performer.play(Binding(must(bake(score, timeline)), robot::vector_body())));
  std::vector<Channels> frames;
  Frame frame;
  for (std::int64_t i = 0; i < ticks; ++i) {
    performer.advance(robot::tick * i, frame);
    frames.emplace_back(frame.channels().begin(), frame.channels().end());
  }
  return frames;
}

/// The errors, and the warnings of keys that are skipped, that a check of `bytes` finds.
inline std::string rejections_and_skips(std::string_view bytes, const ExportOptions& options = {}) {
  Report found = check_clips(bytes, options);
  std::erase_if(found.items, [](const Diagnostic& item) {
    return item.severity != Severity::error && item.cause.find("key is skipped") == std::string::npos;
  });
  return text_of(found);
}

}  // namespace troupe::test
