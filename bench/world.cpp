// Serves walkers to viewers who ride the first of them, over real WebSockets at 20 Hz, with ACLs and a
// precision of 1 cm. The viewers are in a second process, which checks what they see at the end. A worker
// with authority moves the walkers, in the server's process or with --socket in the other. bench/world.mjs
// compares it with Colyseus.
//
// Usage: bench_world --entities N --viewers N [--socket] [--persistent]
// With --persistent, every walker is also stored, in a database in memory.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "net/node.hpp"
#include "support/hosting.hpp"
#include "troupe/net/client.hpp"

namespace troupe {
namespace {

namespace component = world::component;

struct Workload {
  std::size_t entities = 10'000;
  std::size_t viewers = 200;
  bool is_fed_by_socket = false;
  bool is_persistent = false;
};

struct Span {
  Time from, until;
};

/// One end of a line between the two processes.
struct Line {
  int descriptor = -1;

  template <class Value>
  void put(const Value& value) const {
    if (::write(descriptor, &value, sizeof value) != sizeof value)
      throw std::runtime_error("a process has ended");
  }
  template <class Value>
  [[nodiscard]] Value take() const {
    Value value{};
    if (::read(descriptor, &value, sizeof value) != sizeof value)
      throw std::runtime_error("a process has ended");
    return value;
  }
};

void feed(std::uint16_t port, const Workload& workload) {
  Walkers walkers(workload.entities);
  auto client =
      or_throw(net::Client::connect({fmt::format("ws://127.0.0.1:{}", port), token_for("mover", "mover")}));
  while (client.authority(walkers.last(), component::position) == world::Authority::none) client.poll(tick);
  auto due = net::Clock::now();
  for (int step = 0; step < steps; ++step) {
    walkers.step();
    for (world::EntityId id = 1; id <= walkers.last(); ++id)
      client.send(world::request::Update{0, id, component::position, {position_data(walkers.at(id))}, true});
    client.poll();
    std::this_thread::sleep_until(due += net::duration_of(tick));
  }
  // Its response follows a tick that has told every viewer of the last step.
  client.ask(world::request::Update{0, 1, component::position});
  const auto is_response = [](const world::Op& op) {
    return std::holds_alternative<world::op::Response>(op);
  };
  for (std::vector<world::Op> ops; std::none_of(ops.begin(), ops.end(), is_response);)
    ops = client.poll(tick);
}

void watch(const Workload& workload, Line line) {
  const auto port = line.take<std::uint16_t>();
  std::vector<std::string> tokens;
  for (std::size_t i = 1; i <= workload.viewers; ++i) tokens.push_back(token_for("viewer", viewer_id(i)));
  net::EventLoop loop;
  Audience audience(loop, {"127.0.0.1", std::to_string(port), "/world"}, std::move(tokens));
  Span span;
  std::thread director([&] {
    if (line.take<bool>()) feed(port, workload);
    span = line.take<Span>();
    loop.post([&] { audience.finish(); });
  });
  loop.run();
  director.join();

  Walkers walkers(workload.entities);
  for (int step = 0; step < steps; ++step) walkers.step();
  audience.check(walkers);
  line.put(audience.traffic(span.from, span.until));
}

void populate(world::World& world, const schema::Schema& schema, const Walkers& walkers,
              const Workload& workload) {
  for (world::EntityId id = 1; id <= walkers.last(); ++id) {
    const bool is_ridden = static_cast<std::size_t>(id) <= workload.viewers;
    or_throw(world.create(walker_entity(schema, id, walkers.at(id), is_ridden, workload.is_persistent)));
  }
}

/// Runs before each tick of the server.
class Director {
 public:
  Director(const Workload& workload, std::shared_ptr<const schema::Schema> schema, Line line)
      : workload_(workload), schema_(std::move(schema)), walkers_(workload.entities), line_(line) {}

  void operator()(world::World& world, Time now) {
    const world::Totals totals = world.totals();
    if (totals.entities == 0) populate(world, *schema_, walkers_, workload_);
    if (!has_begun_) {
      if (totals.workers < workload_.viewers) return;
      has_begun_ = true;
      if (!workload_.is_fed_by_socket) mover_ = world.join({"mover", "mover"}, now);
      return line_.put(workload_.is_fed_by_socket);
    }
    if (workload_.is_fed_by_socket && totals.updates_received == 0) return;

    if (ticks_ == warm_up_ticks) {
      span_.from = now;
      cpu_ms_ = -cpu_ms();
    } else if (ticks_ == steps) {
      span_.until = now;
      cpu_ms_ += cpu_ms();
      line_.put(span_);
    }
    if (ticks_++ >= steps || workload_.is_fed_by_socket) return;
    walkers_.step();
    for (world::EntityId id = 1; id <= walkers_.last(); ++id) {
      if (!world.move(mover_, id, walkers_.at(id), now)) throw std::runtime_error("a move was refused");
    }
  }

  [[nodiscard]] double cpu_ms_per_tick() const { return cpu_ms_ / measured_ticks; }

 private:
  Workload workload_;
  std::shared_ptr<const schema::Schema> schema_;
  Walkers walkers_;
  Line line_;
  world::WorkerKey mover_ = 0;
  bool has_begun_ = false;
  int ticks_ = 0;
  Span span_;
  double cpu_ms_ = 0;
};

void serve(const Workload& workload, Line line) {
  net::NodeOptions options = world_of_walkers();
  Director director(workload, options.schema, line);
  options.before_tick = std::ref(director);

  auto server = or_throw(net::HttpServer::listen_on_loopback(0));
  line.put(server.port());
  auto node = or_throw(
      net::Node::open(std::move(options), or_throw(net::open_sqlite(":memory:")), std::move(server)));
  Audience::Traffic traffic;
  std::thread waiter([&] {
    traffic = line.take<Audience::Traffic>();
    node.stop();
  });
  or_throw(node.run());
  waiter.join();
  fmt::print(R"({{"cpu_ms_per_tick": {}, "bytes_per_update": {}, "peak_mib": {}, "updates_per_tick": {}}})"
             "\n",
             director.cpu_ms_per_tick(), traffic.bytes / traffic.updates, usage().ru_maxrss / 1024.0,
             traffic.updates / measured_ticks);
}

void run(const std::vector<std::string>& words) {
  Workload workload;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--socket") workload.is_fed_by_socket = true;
    if (words[i] == "--persistent") workload.is_persistent = true;
    if (words[i] == "--entities") workload.entities = std::stoul(words.at(i + 1));
    if (words[i] == "--viewers") workload.viewers = std::stoul(words.at(i + 1));
  }
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);

  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) throw std::runtime_error("no socket pair");
  const bool is_child = ::fork() == 0;
  ::close(ends[is_child ? 0 : 1]);
  if (is_child) return watch(workload, {ends[1]});
  serve(workload, {ends[0]});
  ::wait(nullptr);
}

}  // namespace
}  // namespace troupe

int main(int count, char** words) try {
  troupe::run({words + 1, words + count});
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_world: {}\n", error.what());
  return 1;
}
