#pragma once

#include <map>

#include "mesh/context.hpp"

namespace troupe::mesh {

/// The requests of this node's workers that are under way elsewhere. A ticket takes the place of the
/// request's own id, and sees to it that there is one response, whatever is lost.
class Tickets {
 public:
  explicit Tickets(world::Roster& roster) : roster_(roster) {}

  /// Does nothing if no response is due.
  void issue(world::Worker& worker, world::Request& request, Time now);
  /// Gives the request its own id back. False if it has had its response.
  bool redeem(world::Request& request);
  /// For a response that names a ticket, or no request at all.
  void respond(const world::Worker& worker, world::op::Response response);
  void tick(Time now);

  [[nodiscard]] bool empty() const { return tickets_.empty(); }

 private:
  struct Ticket {
    world::WorkerKey worker = 0;
    world::RequestId request = 0;
    bool is_command = false;
    Time deadline;
  };

  std::optional<Ticket> take(world::RequestId number);

  world::Roster& roster_;
  std::map<world::RequestId, Ticket> tickets_;
  world::RequestId last_ = 0;
};

}  // namespace troupe::mesh
