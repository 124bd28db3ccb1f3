#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "world/protocol.hpp"
#include "world/world.hpp"

namespace troupe::world {

/// An update as messages that each fit a frame. Only a long run of events needs more than one.
std::vector<std::string> messages_of(EntityId entity, ComponentId component, schema::Update update);

/// Packs what one tick tells a worker into frames. It keeps its buffers from one worker to the next.
class Frames {
 public:
  Frames(Outbox& outbox, Time now);

  void begin(WorkerKey worker) { worker_ = worker; }
  /// Comes before anything else.
  void welcome(op::Welcome welcome);
  void put(const ServerMessage& message);
  void put_encoded(std::string_view message);
  /// For an op that changes what the view is made of.
  void put_in_section(Op op);
  /// `step` must be followed by readable bytes up to `padded_size`, which makes the copy a single move.
  template <std::size_t padded_size>
  void put_step(const std::array<char, padded_size>& step, std::size_t size) {
    if (steps_size_ + padded_size > steps_.size()) flush_steps();
    std::memcpy(steps_.data() + steps_size_, step.data(), padded_size);
    steps_size_ += size;
  }
  /// Closes any section, and adds the steps.
  void end_view();
  void end();

  /// So far, for all workers.
  [[nodiscard]] std::int64_t bytes_put() const { return bytes_put_; }

 private:
  void flush_steps();

  Outbox& outbox_;
  WorkerKey worker_ = 0;
  std::string tick_;
  std::string frame_;
  std::string message_;
  std::string steps_;
  std::size_t steps_size_ = 0;
  std::int64_t bytes_put_ = 0;
  bool has_tick_ = false;
  bool is_in_section_ = false;
};

}  // namespace troupe::world
