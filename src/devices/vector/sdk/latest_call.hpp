#pragma once

#include <optional>
#include <utility>

#include "devices/vector/sdk/session.hpp"

namespace troupe::devices::vector {

/// Sends requests of which only the newest matters. One is on its way at a time, so that none overtakes
/// another and a slow link builds up no queue.
class LatestCall {
 public:
  explicit LatestCall(Session& session) : session_(session) {}

  /// It takes the place of any that is still waiting.
  void send(Request request) {
    if (waiting_) ++dropped_;
    waiting_ = std::move(request);
    send_next();
  }

  void forget_waiting() { waiting_.reset(); }

  [[nodiscard]] bool is_idle() const { return !is_busy_; }
  [[nodiscard]] std::int64_t dropped() const { return dropped_; }

 private:
  void send_next() {
    if (is_busy_ || !waiting_) return;
    is_busy_ = true;
    session_.call(*std::exchange(waiting_, std::nullopt), [this](std::string_view /*reply*/) {
      is_busy_ = false;
      send_next();
    });
  }

  Session& session_;
  std::optional<Request> waiting_;
  bool is_busy_ = false;
  std::int64_t dropped_ = 0;
};

}  // namespace troupe::devices::vector
