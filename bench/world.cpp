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

#include "net/clock.hpp"
#include "net/node.hpp"
#include "net/token.hpp"
#include "support/audience.hpp"
#include "troupe/net/client.hpp"
#include "troupe/schema/values.hpp"

namespace troupe {
namespace {

namespace component = world::component;

constexpr int warm_up_ticks = 60;
constexpr int measured_ticks = 200;
constexpr int steps = warm_up_ticks + measured_ticks;
constexpr Time tick = 50_ms;
constexpr std::string_view secret = "a secret for the benchmark, on loopback";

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

std::string token_for(std::string type, std::string id) {
  return net::sign_token(
      {.type = std::move(type), .id = std::move(id), .expiry = net::system_time() + 3'600'000_ms}, secret);
}

std::string viewer_id(world::EntityId rides) {
  return fmt::format("viewer{}", rides);
}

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
  const std::string interest = or_throw(schema::from_json(
      schema, component::interest,
      or_throw(parse_json(fmt::format(
          R"({{"component_interest": [{{"key": 58, "value": {{"queries": [{{"result_component_id": [54],
              "constraint": {{"relative_cylinder_constraint": [{{"radius": {}}}]}}}}]}}}}]}})",
          Walkers::view_m)))));
  for (world::EntityId id = 1; id <= walkers.last(); ++id) {
    world::Acl acl{{{"viewer"}, {"mover"}}, {{component::position, {{"mover"}}}}};
    schema::Entity entity{id, {{component::position, position_data(walkers.at(id))}}};
    if (static_cast<std::size_t>(id) <= workload.viewers) {
      acl.write[component::interest] = {{world::attribute_of_worker(viewer_id(id))}};
      entity.components[component::interest] = interest;
    }
    if (workload.is_persistent) entity.components[component::persistence] = "";
    entity.components[component::acl] = acl_data(acl);
    or_throw(world.create(std::move(entity)));
  }
}

rusage usage() {
  rusage used{};
  ::getrusage(RUSAGE_SELF, &used);
  return used;
}

/// User plus system, of all threads.
double cpu_ms() {
  const rusage used = usage();
  const auto ms = [](timeval time) { return 1e3 * time.tv_sec + 1e-3 * time.tv_usec; };
  return ms(used.ru_utime) + ms(used.ru_stime);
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
      if (!world.move(mover_, id, walkers_.at(id))) throw std::runtime_error("a move was refused");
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
  net::NodeOptions options;
  options.schema = std::make_shared<const schema::Schema>(or_throw(schema::compile_for_world({})));
  options.settings.precision_m = 0.01;
  options.settings.tick = tick;
  options.secret = secret;
  options.worker_types["viewer"] = {};
  options.worker_types["mover"].limits = {.messages_per_second = SIZE_MAX, .bytes_per_second = SIZE_MAX};
  options.limits.silence = 3'600'000_ms;  // The viewers do not ping, and nor do Colyseus's.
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
