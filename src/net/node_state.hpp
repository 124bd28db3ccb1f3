#pragma once

#include "net/metrics.hpp"
#include "net/workers.hpp"

namespace troupe::net {

/// What a node's routes work on.
struct NodeState {
  // Any thread may use these.
  const NodeOptions options;
  Storage& storage;
  EventLoop& loop;

  // These are the loop's.
  WorldClock clock;
  world::World world;
  Logins logins;
  Workers workers;
  TickTimes ticks;
  std::unique_ptr<Keeper> keeper;

  NodeState(NodeOptions given, Storage& its_storage, EventLoop& its_loop, Revocations revoked)
      : options(std::move(given)),
        storage(its_storage),
        loop(its_loop),
        clock(system_time(), Clock::now()),
        world(options.schema, options.settings),
        logins(options, std::move(revoked)),
        workers(options, world, logins, loop, clock, keeper) {}
};

}  // namespace troupe::net
