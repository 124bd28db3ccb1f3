#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

namespace boost::asio {
class io_context;
}

namespace troupe::net {

using Clock = std::chrono::steady_clock;

/// Runs tasks, one at a time, on the thread that calls `run`. Any thread may give it one.
class EventLoop {
 public:
  using Task = std::function<void()>;

  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  void run();
  /// Makes `run` return, after the tasks that have been posted.
  void stop();

  void post(Task task);
  void post_at(Clock::time_point when, Task task);
  /// At the next SIGINT or SIGTERM. One after that ends the program.
  void post_on_interrupt(Task task);

  /// For other threads: waits for the task's result. Throws if the loop stops first.
  template <class Function>
  auto call(Function function) {
    if constexpr (std::is_void_v<decltype(function())>) {
      wait_for(function);
    } else {
      std::optional<decltype(function())> result;
      wait_for([&] { result.emplace(function()); });
      return std::move(result).value();
    }
  }

  [[nodiscard]] boost::asio::io_context& context() { return *context_; }

 private:
  void wait_for(const Task& task);

  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace troupe::net
