#pragma once

#include <cstddef>
#include <vector>

#include "player/body_data.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/player/frame.hpp"

namespace troupe {

/// Makes a frame ready for one tick, and gives access to its insides.
class FrameWriter {
 public:
  /// Mixing may need this many spare sets of channels.
  static constexpr std::size_t scratch_sets = 2;

  FrameWriter(Frame& frame, const Body& body, std::size_t characters)
      : frame_(frame), characters_(characters) {
    frame.channel_count_ = body.data().channels.size();
    frame.stride_ = body.data().rest.size();
    const std::size_t needed = (characters + scratch_sets) * frame.stride_;
    if (frame.blocks_.size() < needed) frame.blocks_.resize(needed);
    clear_events(frame);
  }

  static void clear_events(Frame& frame) { frame.events_.clear(); }

  [[nodiscard]] Block* channels(std::size_t character = 0) const {
    return frame_.blocks_.data() + character * frame_.stride_;
  }
  [[nodiscard]] Block* scratch() const { return channels(characters_); }
  [[nodiscard]] std::vector<Event>& events() const { return frame_.events_; }

 private:
  Frame& frame_;
  std::size_t characters_;
};

/// The failure of a crowd in which this character's body differs from the first one's.
Result<void> odd_body(std::size_t character);

}  // namespace troupe
