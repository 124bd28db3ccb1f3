#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "net/client/clock_sync.hpp"
#include "net/client/rota.hpp"
#include "world/protocol.hpp"

namespace troupe::net {

/// Keeps a connection to a world, on a thread of its own. What it hears is a series of stays, each of which
/// is one `SchemaPart`, a `Welcome`, other messages and a `Disconnect`. A last `Disconnect` may have no stay.
class Link {
 public:
  struct Heard {
    std::vector<world::ServerMessage> messages;
    bool is_last = false;
  };

  /// It does not try again until it has once been welcomed.
  Link(Rota rota, world::Hello hello, bool reconnects);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  /// Waits until there is something, or until the deadline.
  Heard take(Clock::time_point deadline);
  /// `stay` counts Welcomes from 1. A message that was meant for an earlier one is dropped.
  void send(std::uint64_t stay, std::string_view message);
  /// Closes for good.
  void quit();
  Time world_time();

 private:
  // These run on the loop.
  void connect();
  void receive();
  void read(WebSocket::Arrival arrival, std::string_view frame);
  void note(world::ServerMessage message, std::vector<world::ServerMessage>& heard);
  void synchronise(const world::Pong& pong);
  void ping();
  void keep_alive();
  void flush();
  void lose(const world::op::Disconnect& why);

  // The loop's own.
  EventLoop loop_;
  Rota rota_;
  std::uint64_t attempt_ = 0;  // Rises when one ends.
  world::Hello hello_;
  bool reconnects_;
  std::shared_ptr<WebSocket> socket_;
  std::string bundle_;
  Clock::time_point last_heard_;
  Clock::duration pause_{};
  std::minstd_rand random_{std::random_device()()};
  bool is_welcomed_ = false;
  bool is_quitting_ = false;

  // Shared.
  std::mutex mutex_;
  std::condition_variable has_heard_;
  Heard heard_;
  std::size_t heard_bytes_ = 0;
  bool is_waiting_for_taker_ = false;
  std::vector<std::string> outgoing_;
  std::uint64_t stay_ = 0;
  ClockSync clock_;

  std::thread thread_;
};

}  // namespace troupe::net
