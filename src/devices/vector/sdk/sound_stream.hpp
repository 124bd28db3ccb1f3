#pragma once

#include <functional>

#include "devices/sound_feed.hpp"
#include "devices/vector/sdk/session.hpp"

namespace troupe::devices::vector {

/// A programme's sound on the robot's speaker. Hold the session's lock for all but `play_out`.
class SoundStream {
 public:
  SoundStream(Session& session, const media::Mixer& mixer);

  /// Sends the sound a little beyond `now`. The first call fills the robot's buffer, which starts it playing.
  [[nodiscard]] Result<void> advance(Time now);

  /// Goes on from the last `advance` in real time, until the robot has played it all.
  [[nodiscard]] Result<void> play_out(const std::function<bool()>& is_stopped);

  /// Silences the robot, and ends the stream.
  void cancel();

  /// Warns if enough was dropped to be heard.
  void tell_of_drops(Report& report) const;

 private:
  [[nodiscard]] Result<void> drop_until(Time position);
  void ask_for_receipt();
  void hear(sdk::SoundNews news);

  Session& session_;
  SoundFeed feed_;
  Time length_;
  Time now_;
  Time received_;  // The robot is known to have the sound up to here.
  Time lag_;       // How long it has since gone without sound, which is yet to be made good.
  Time dropped_;
  bool awaits_receipt_ = false;
  bool is_all_sent_ = false;
  bool is_over_ = false;
  Connection::CallId stream_;
};

}  // namespace troupe::devices::vector
