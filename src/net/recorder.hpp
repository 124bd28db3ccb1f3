#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "net/event_loop.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// Carries a world's changes to storage, on a thread of its own. It is called on the world's. One commit is
/// under way at a time, and what happens meanwhile makes the next.
class Recorder {
 public:
  using Finished = std::function<void(Result<void>)>;

  /// `warn` may be empty.
  Recorder(world::World& world, Storage& storage, EventLoop& loop,
           std::function<void(const Diagnostic&)> warn);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Starts to store what requests are waiting on.
  void record();
  /// Stores everything, for the last time.
  void finish(Finished finished);

  /// How long ago storage last had all that the world held.
  [[nodiscard]] Clock::duration lag() const { return Clock::now() - whole_as_of_; }
  [[nodiscard]] bool is_failing() const { return is_failing_; }

 private:
  void record_all_in_a_while();
  /// `whole_as_of` is set if they were all the changes that there were.
  void settle(const world::Changes& changes, const Result<void>& outcome,
              std::optional<Clock::time_point> whole_as_of);

  world::World& world_;
  Storage& storage_;
  EventLoop& loop_;
  std::function<void(const Diagnostic&)> warn_;
  Finished finished_;
  Clock::time_point whole_as_of_ = Clock::now();
  bool is_all_due_ = false;
  bool is_busy_ = false;
  bool is_failing_ = false;
  EventLoop disk_;
  std::thread thread_{[this] { disk_.run(); }};
};

}  // namespace troupe::net
