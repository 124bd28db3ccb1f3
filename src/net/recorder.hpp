#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "net/keeper.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// Carries a world's changes to storage, on a thread of its own. It is called on the world's. One commit is
/// under way at a time, and what happens meanwhile makes the next.
class Recorder final : public Keeper {
 public:
  /// `warn` may be empty.
  Recorder(world::World& world, Storage& storage, EventLoop& loop,
           std::function<void(const Diagnostic&)> warn);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override;

  void record() override;
  void finish(Finished finished) override;

  [[nodiscard]] Clock::duration lag() const override { return Clock::now() - whole_as_of_; }
  [[nodiscard]] bool is_failing() const override { return is_failing_; }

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
