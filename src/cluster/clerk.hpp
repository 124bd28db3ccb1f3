#pragma once

#include <thread>

#include "cluster/postgres.hpp"
#include "net/event_loop.hpp"

namespace troupe::cluster {

/// A thread with a connection of its own, so that the world's never waits for the database.
class Clerk {
 public:
  Clerk(net::EventLoop& home, const std::string& url, std::chrono::milliseconds patience)
      : home_(home), name_(postgres::name_of(url).value_or("")), database_(url, patience) {}
  Clerk(const Clerk&) = delete;
  Clerk& operator=(const Clerk&) = delete;

  ~Clerk() {
    database_.abandon();
    loop_.stop();
    thread_.join();
  }

  /// `work` is given the connection, after any work before it. Back on `home`, `then` is given its `Result`.
  template <class Work, class Then>
  void ask(Work work, Then then) {
    loop_.post([this, work = std::move(work), then = std::move(then)] {
      auto outcome = postgres::attempt(name_, [&] { return work(database_); });
      home_.post([then, outcome = std::move(outcome)]() mutable { then(std::move(outcome)); });
    });
  }

 private:
  net::EventLoop& home_;
  std::string name_;
  postgres::Connection database_;
  net::EventLoop loop_;
  std::thread thread_{[this] { loop_.run(); }};
};

}  // namespace troupe::cluster
