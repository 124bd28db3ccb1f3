#pragma once

#include "net/metrics.hpp"
#include "net/recorder.hpp"
#include "net/workers.hpp"

namespace troupe::net {

/// What a node's routes work on.
struct NodeState {
  // Any thread may use these.
  const NodeOptions options;
  Storage& storage;
  EventLoop& loop;
  const WorldClock clock;

  // These are the loop's.
  world::World world;
  Logins logins;
  Recorder recorder;
  Workers workers;
  TickTimes ticks;

  NodeState(NodeOptions given, Storage& its_storage, EventLoop& its_loop, world::World loaded,
            Revocations revoked)
      : options(std::move(given)),
        storage(its_storage),
        loop(its_loop),
        clock(system_time(), Clock::now()),
        world(std::move(loaded)),
        logins(options, std::move(revoked)),
        recorder(world, storage, loop, options.warn),
        workers(options, world, logins, loop, clock, [this] { recorder.record(); }) {}
};

}  // namespace troupe::net
