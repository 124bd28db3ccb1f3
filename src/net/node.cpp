#include "net/node.hpp"

#include <algorithm>

#include "net/node_state.hpp"
#include "net/recorder.hpp"
#include "net/routes/routes.hpp"

namespace troupe::net {
namespace {

using namespace std::chrono_literals;

constexpr auto farewell_timeout = 1s;

}  // namespace

class Node::Parts {
 public:
  Parts(NodeOptions options, std::unique_ptr<Storage> storage, HttpServer server, Revocations revoked)
      : storage_(std::move(storage)),
        server_(std::move(server)),
        state_(std::move(options), *storage_, server_.loop(), std::move(revoked)) {}

  NodeState& state() { return state_; }
  EventLoop& loop() { return state_.loop; }

  Result<void> run(std::function<void()> on_open) {
    on_open_ = std::move(on_open);
    tick_at(Clock::now());
    server_.run(service_of(state_));
    return outcome_;
  }

  void stop() {
    if (!std::exchange(is_winding_down_, true)) state_.keeper->wind_down([this] { finish(); });
  }

 private:
  void finish() {
    is_stopping_ = true;
    state_.workers.freeze();
    state_.keeper->finish([this](Result<void> stored) {
      outcome_ = std::move(stored);
      state_.workers.tick(Clock::now());  // For the answers that waited on that.
      stop_once(state_.workers.end_all({world::Parting::shutdown, "the world is stopping"}),
                Clock::now() + farewell_timeout);
    });
  }

  void tick_at(Clock::time_point due) {
    loop().post_at(due, [this, due] {
      if (!is_stopping_) tick(due);
    });
  }

  void tick(Clock::time_point due) {
    if (on_open_ && !state_.keeper->why_closed()) std::exchange(on_open_, {})();
    const Clock::time_point start = Clock::now();
    const Time now = state_.clock.at(start);
    if (state_.options.before_tick) state_.options.before_tick(state_.world, now);
    state_.workers.tick(start);
    state_.keeper->record();
    const Clock::time_point end = Clock::now();
    state_.ticks.add(time_of(end - start));
    state_.ticks.lateness = time_of(start - due);

    // Ticks fall on whole multiples in world time, so that those of a cluster's nodes coincide. Those that
    // run late are not made up for, and the sockets always get a share of the time.
    const Time length = state_.options.settings.tick;
    const Time aligned = length * ((now + length / 4) / length + 1);
    const Clock::time_point next =
        std::max(start + duration_of(aligned - now), end + duration_of(length / 4));
    loop().post_at(next - duration_of(length / 2), [this] { state_.keeper->look_ahead(); });
    tick_at(next);
  }

  void stop_once(const std::function<bool()>& have_closed, Clock::time_point deadline) {
    if (have_closed() || Clock::now() > deadline) return server_.stop();
    loop().post_at(Clock::now() + 5ms, [=, this] { stop_once(have_closed, deadline); });
  }

  std::unique_ptr<Storage> storage_;
  HttpServer server_;
  NodeState state_;
  std::function<void()> on_open_;
  bool is_winding_down_ = false;
  bool is_stopping_ = false;
  Result<void> outcome_;
};

Result<std::unique_ptr<Keeper>> keep_alone(NodeState& node, Seed seed) {
  const Result<void> founded = found_world(node.world, node.options, std::move(seed), node.storage);
  if (!founded) return failure(founded.error());
  return std::make_unique<Recorder>(node.world, node.storage, node.loop, node.options.warn);
}

Result<Node> Node::open(NodeOptions options, std::unique_ptr<Storage> storage, HttpServer server,
                        const MakeKeeper& make_keeper) {
  Result<Revocations> revoked = storage->revocations(system_time());
  if (!revoked) return failure(revoked.error());
  Seed seed{std::exchange(options.snapshot, {}), std::exchange(options.fixtures, {}),
            std::exchange(options.assets, {})};
  auto parts =
      std::make_unique<Parts>(std::move(options), std::move(storage), std::move(server), std::move(*revoked));
  Result<std::unique_ptr<Keeper>> keeper = make_keeper(parts->state(), std::move(seed));
  if (!keeper) return failure(keeper.error());
  parts->state().keeper = std::move(*keeper);
  return Node(std::move(parts));
}

Node::Node(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Node::Node(Node&& other) noexcept = default;
Node& Node::operator=(Node&& other) noexcept = default;
Node::~Node() = default;

Result<void> Node::run(std::function<void()> on_open) {
  return parts_->run(std::move(on_open));
}

void Node::stop() {
  parts_->loop().post([parts = parts_.get()] { parts->stop(); });
}

void Node::stop_on_interrupt() {
  parts_->loop().post_on_interrupt([parts = parts_.get()] { parts->stop(); });
}

}  // namespace troupe::net
