#pragma once

#include <atomic>
#include <mutex>
#include <random>
#include <thread>

#include "history.hpp"
#include "net/event_loop.hpp"
#include "troupe/net/client.hpp"

namespace troupe::chaos {

std::string token_for(const std::string& type, const std::string& id);

/// Workers, on a thread of their own. They walk entities round a ring that crosses many shards and changes
/// writers, write to each several times a second, and create and delete others.
class Load {
 public:
  Load(const std::vector<std::string>& urls, unsigned seed);
  Load(const Load&) = delete;
  Load& operator=(const Load&) = delete;
  ~Load() { finish(); }

  /// Whether every walker has had a write acknowledged that was sent after then.
  [[nodiscard]] bool has_written_all_since(net::Clock::time_point when);
  /// Asks nothing more, and waits for what is under way.
  const History& finish();

 private:
  struct Pending {
    enum class Kind { write, create, remove } kind = Kind::write;
    std::size_t index = 0;
    net::Clock::time_point sent_at;
  };
  struct Writer {
    std::string id;
    net::Client client;
    std::map<world::RequestId, Pending> pending;
    std::map<EntityId, net::Clock::time_point> free_at;  // When it may next write to that.
    std::map<EntityId, std::size_t> last_acknowledged;
  };

  void run();
  void walk(Writer& writer, std::size_t walker);
  void create_or_delete(Writer& writer);
  void take(Writer& writer, const world::op::Response& response);

  std::mt19937 random_;
  std::vector<Writer> writers_;
  History history_;
  std::vector<std::size_t> living_;
  std::mutex mutex_;
  std::map<EntityId, net::Clock::time_point> written_at_;
  std::atomic<bool> is_finishing_ = false;
  std::thread thread_;
};

}  // namespace troupe::chaos
