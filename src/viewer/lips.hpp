#pragma once

#include <optional>

#include "calls/call.hpp"
#include "troupe/speech/live_lip_sync.hpp"

namespace troupe::viewer {

/// Hears the microphone, and gives the mouth for each 20 ms of it.
class Lips {
 public:
  explicit Lips(studio::Commands& commands);

 private:
  Json hear(studio::Call& call);

  std::optional<LiveLipSync> sync_;
  float emphasis_ = 0;  // Of the frames that are not sent.
};

}  // namespace troupe::viewer
