#pragma once

#include <map>
#include <mutex>
#include <set>

#include "cluster/broker.hpp"
#include "net/event_loop.hpp"
#include "world/slots.hpp"

namespace troupe::cluster {

/// What nodes send one another through the broker.
class Radio {
 public:
  enum class Kind : char {
    packet,    ///< Of the mesh.
    wake,      ///< Entities have been put down in the receiver's shards.
    expelled,  ///< The receiver, which may be unable to ask the database.
    beacon,    ///< To all, twice a second.
    news,      ///< To all: the roll has changed.
  };
  struct Message {
    Kind kind = Kind::packet;
    world::NodeId from = 0;
    std::string bytes;
  };
  /// Called on a thread of the broker's.
  using Listener = std::function<void(Message)>;

  static constexpr world::NodeId all = 0;

  /// With no broker, nothing is sent or heard. Worlds of different names can share one.
  Radio(std::unique_ptr<Broker> broker, const std::string& world_name);

  void send(Kind kind, world::NodeId from, world::NodeId to, std::string_view bytes = {});
  [[nodiscard]] Broker::Subscription listen(world::NodeId as, Listener listener);
  /// The nodes whose beacons have come lately. It holds `all` for those that are outside the cluster.
  [[nodiscard]] std::set<world::NodeId> heard();
  [[nodiscard]] bool has_broker() const { return broker_ != nullptr; }

 private:
  std::unique_ptr<Broker> broker_;
  std::string prefix_;
  std::mutex mutex_;
  std::map<world::NodeId, net::Clock::time_point> beacons_;
  Broker::Subscription subscription_;
};

}  // namespace troupe::cluster
