#pragma once

#include <map>

#include "mesh/context.hpp"
#include "mesh/trail.hpp"

namespace troupe::mesh {

/// Puts a one-shot query to every node, and joins their answers.
class Canvass {
 public:
  /// `departed` are the entities that this node has lately put down.
  Canvass(Context& context, const Trail& departed) : context_(context), departed_(departed) {}

  void ask(const world::Worker& worker, const world::request::Query& query, Time now);
  void take(const Peer& peer, letter::Poll poll);
  void take(const Peer& peer, letter::Findings findings);
  /// In a tick.
  void report(Time now);

 private:
  struct Count {
    world::Inquiry inquiry;
    Time deadline;
    PeerSet unanswered = 0;
    bool has_own_part = false;
    std::vector<schema::Entity> found;
  };
  using Counts = std::map<world::RequestId, Count>;  // By ticket.

  world::op::Response answer(world::Worker& worker, const world::EntityQuery& query, Time now);
  world::op::Response answer(const letter::Poll& poll, Time now);
  void add(Counts::iterator count, world::op::Response part);

  Context& context_;
  const Trail& departed_;
  Counts counts_;
  std::vector<std::pair<NodeId, letter::Poll>> polls_;
  world::RequestId last_ticket_ = 0;
};

}  // namespace troupe::mesh
