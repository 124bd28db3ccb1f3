#include "net/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <csignal>
#include <future>
#include <stdexcept>

namespace troupe::net {

namespace asio = boost::asio;
using boost::system::error_code;

EventLoop::EventLoop() : context_(std::make_unique<asio::io_context>(1)) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  const auto work = asio::make_work_guard(*context_);
  try {
    context_->run();
  } catch (...) {
    context_->stop();  // Releases those who wait in `call`.
    throw;
  }
}

void EventLoop::stop() {
  post([this] { context_->stop(); });
}

void EventLoop::post(Task task) {
  asio::post(*context_, std::move(task));
}

void EventLoop::post_at(Clock::time_point when, Task task) {
  auto timer = std::make_shared<asio::steady_timer>(*context_, when);
  timer->async_wait([timer, task = std::move(task)](error_code /*error*/) { task(); });
}

void EventLoop::post_on_interrupt(Task task) {
  auto signals = std::make_shared<asio::signal_set>(*context_, SIGINT, SIGTERM);
  signals->async_wait([signals, task = std::move(task)](error_code /*error*/, int /*signal*/) { task(); });
}

void EventLoop::wait_for(const Task& task) {
  auto packaged = std::make_shared<std::packaged_task<void()>>(task);
  std::future<void> done = packaged->get_future();
  post([packaged] { (*packaged)(); });
  // The loop stops only between tasks, so this one is not running once it has.
  while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (context_->stopped()) throw std::runtime_error("it is stopping");
  }
  done.get();
}

}  // namespace troupe::net
