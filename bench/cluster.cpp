// Serves 1, 2 and 4 squares of walkers from as many nodes, each a process, with real NATS and PostgreSQL.
// Each square is bench_world's load. A fifth of its viewers stay in sight of a border, and check what they
// see at the end. Each node has a worker that moves its walkers, which change nodes as they cross.
//
// Usage: bench_cluster [--persistent] [--runs N]
// With --persistent, every walker is also stored, every 400 ms.

#include "cluster/cluster.hpp"

#include <fmt/format.h>

#include <deque>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <thread>

#include "support/hosting.hpp"
#include "support/local_cluster.hpp"

namespace troupe {
namespace {

using world::EntityId;

constexpr EntityId walkers_per_node = 10'000;
constexpr EntityId viewers_per_node = 200;
constexpr double side_m = 1000;
constexpr mesh::Shard shards_along_side = 4;
constexpr double shard_m = side_m / shards_along_side;
constexpr double west_m = -shard_m / 2;  // Where the first shard begins.

/// Walkers on a row of squares, whose places follow from the step alone, so that every process agrees.
class Field {
 public:
  explicit Field(int squares) {
    for (int square = 0; square < squares; ++square) {
      for (EntityId index = 0; index < walkers_per_node; ++index) add(square, squares, index);
    }
  }

  [[nodiscard]] EntityId last() const { return std::ssize(walkers_); }
  [[nodiscard]] world::Coordinates at(EntityId id, std::int64_t step = steps) const {
    const Walker& walker = walkers_[id - 1];
    return {walker.x.at(step), walker.y.at(step), walker.z.at(step)};
  }

 private:
  /// To and fro between two ends.
  struct Axis {
    double low = 0, length = 0, start = 0, pace = 0;

    [[nodiscard]] double at(std::int64_t step) const {
      const double laps = (start - low + pace * static_cast<double>(step)) / (2 * length);
      return low + 2 * length * std::abs(laps - static_cast<double>(world::floor_to_integer(laps + 0.5)));
    }
  };
  struct Walker {
    Axis x, y, z;
  };

  void add(int square, int squares, EntityId index) {
    const Random random = Random(1).at(walkers_.size());
    const double heading = random.at(0).between(0, 2 * std::numbers::pi);
    const double west = west_m + side_m * square;
    Axis x{west_m, side_m * squares, west + random.at(1).between(0, side_m), 0.1 * std::cos(heading)};
    if (index < viewers_per_node) {
      const bool looks_across = squares > 1 && index < viewers_per_node / 5;
      const bool looks_west = square == squares - 1 || (square > 0 && index % 2 == 0);
      x.length = looks_across ? 40 : side_m - 140;
      x.low = west + (looks_west ? 5 : side_m - 45);
      if (!looks_across) x.low = west + 70;
      x.start = x.low + random.at(1).between(0, x.length);
    }
    walkers_.push_back({x,
                        {0, 2, random.at(2).between(0, 2), 0.03},
                        {west_m, side_m, west_m + random.at(3).between(0, side_m), 0.1 * std::sin(heading)}});
  }

  std::vector<Walker> walkers_;
};

/// Runs before each tick of a node, and prints what was measured.
class Director {
 public:
  Director(const Field& field, int square) : field_(field), square_(square) {
    const double middle = west_m + side_m * (square + 0.5);
    for (EntityId id = 1; id <= field.last(); ++id) {
      if (std::abs(field.at(id, 0).x - middle) < side_m / 2 + 0.1 * steps) near_.push_back(id);
    }
  }

  void operator()(world::World& world, Time now) {
    // Workers take their posts in the order in which they join.
    const bool is_turn = square_ == 0 || world.login_of(fmt::format("mover{}", square_ - 1)) != nullptr;
    if (mover_ == 0 && is_turn && is_open)
      mover_ = world.join({fmt::format("mover{}", square_), "mover"}, now);
    const std::int64_t step = (now - Time{start_us}) / tick;
    if (start_us == 0 || step < 0) return;
    if (step >= warm_up_ticks && cpu_ms_ == 0) cpu_ms_ = cpu_ms();
    if (step >= steps && !std::exchange(has_told_, true)) {
      fmt::print("{} {} {}\n", (cpu_ms() - cpu_ms_) / measured_ticks, usage().ru_maxrss / 1024,
                 world.totals().ghosts);
      std::fflush(stdout);
    }
    // It goes on after the last step, for a walker whose writer was changing then.
    for (const EntityId id : near_)
      world.move(mover_, id, field_.at(id, std::min<std::int64_t>(step, steps)), now);
  }

  bool is_open = false;
  std::atomic<std::int64_t> start_us = 0;

 private:
  const Field& field_;
  int square_;
  std::vector<EntityId> near_;
  world::WorkerKey mover_ = 0;
  double cpu_ms_ = 0;
  bool has_told_ = false;
};

mesh::Holders a_square_each(std::span<const world::NodeId> nodes) {
  mesh::Holders holders{};
  for (mesh::Shard shard = 0; shard < mesh::shard_count; ++shard)
    holders[shard] =
        nodes[std::min<std::size_t>(shard % mesh::shards_across / shards_along_side, nodes.size() - 1)];
  return holders;
}

/// It prints its port, and reads the time at which to start.
void serve(int square, int squares, bool is_persistent, const std::string& database,
           const std::string& nats) {
  const Field field(squares);
  net::NodeOptions options = world_of_walkers();
  options.shard_m = shard_m;
  for (int each = 0; each < squares; ++each)
    options.settings.layers["mover"].posts.push_back({west_m + side_m * (each + 0.5), 0});
  for (EntityId id = 1; square == 0 && id <= field.last(); ++id) {
    const bool is_ridden = (id - 1) % walkers_per_node < viewers_per_node;
    options.snapshot.push_back(walker_entity(*options.schema, id, field.at(id, 0), is_ridden, is_persistent));
  }
  Director director(field, square);
  options.before_tick = std::ref(director);
  auto server = or_throw(net::HttpServer::listen_on_loopback(0));
  const std::uint16_t port = server.port();
  auto node = or_throw(cluster::open_node(
      std::move(options), {database, nats, "", "", {.share_out = a_square_each}}, std::move(server)));
  std::thread([&] {
    for (std::string line; std::getline(std::cin, line);) director.start_us = std::stoll(line);
    std::_Exit(0);
  }).detach();
  or_throw(node.run([&] {
    director.is_open = true;
    fmt::print("{}\n", port);
    std::fflush(stdout);
  }));
}

/// Of the processes of that name that descend from `ancestor`.
double cpu_ms_below(pid_t ancestor, std::string_view name) {
  double sum = 0;
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", ancestor));
  for (pid_t child = 0; children >> child;) {
    std::ifstream file(fmt::format("/proc/{}/stat", child));
    const std::vector<std::string> fields{std::istream_iterator<std::string>(file), {}};
    if (fields.size() < 15 || fields[1] != fmt::format("({})", name)) continue;
    sum +=
        1000 * (std::stod(fields[13]) + std::stod(fields[14])) / static_cast<double>(::sysconf(_SC_CLK_TCK));
    sum += cpu_ms_below(child, name);
  }
  return sum;
}

/// For one tick.
struct Costs {
  double node_ms = 0;  ///< The mean.
  double busiest_node_ms = 0;
  double nats_ms = 0;
  double postgres_ms = 0;
  double peak_mib = 0;
  double ghosts = 0;
};

struct Viewers {
  Viewers(const std::string& port, std::vector<std::string> tokens)
      : audience(loop, {"127.0.0.1", port, "/world"}, std::move(tokens)) {}

  net::EventLoop loop;
  Audience audience;
  std::thread thread{[this] { loop.run(); }};
};

Costs measure(int squares, bool is_persistent) {
  const test::LocalCluster services({"--nodes", "0"});
  std::deque<test::RunningProgram> nodes;
  std::deque<Viewers> viewers;
  for (int square = 0; square < squares; ++square) {
    nodes.emplace_back(std::vector<std::string>{"/proc/self/exe", "--node", std::to_string(square),
                                                std::to_string(squares), is_persistent ? "1" : "0",
                                                services["database"], services["nats"]});
    const std::string port = nodes.back().read_line();
    if (port.empty()) throw std::runtime_error(nodes.back().errors());
    std::vector<std::string> tokens;
    for (EntityId index = 1; index <= viewers_per_node; ++index)
      tokens.push_back(token_for("viewer", viewer_id(square * walkers_per_node + index)));
    viewers.emplace_back(port, std::move(tokens));
  }

  const Time start = net::system_time() + 3000_ms * squares;  // For the walkers to reach their nodes.
  for (const test::RunningProgram& node : nodes) node.write_line(std::to_string(start.us));
  std::this_thread::sleep_for(net::duration_of(start + tick * warm_up_ticks - net::system_time()));
  Costs costs{.nats_ms = cpu_ms_below(services.process(), "nats-server"),
              .postgres_ms = cpu_ms_below(services.process(), "postgres")};
  for (const test::RunningProgram& node : nodes) {
    Costs own;
    std::istringstream(node.read_line()) >> own.node_ms >> own.peak_mib >> own.ghosts;
    if (own.node_ms == 0) throw std::runtime_error(node.errors());
    costs.node_ms += own.node_ms / squares;
    costs.ghosts += own.ghosts / squares;
    costs.busiest_node_ms = std::max(costs.busiest_node_ms, own.node_ms);
    costs.peak_mib = std::max(costs.peak_mib, own.peak_mib);
  }
  costs.nats_ms = (cpu_ms_below(services.process(), "nats-server") - costs.nats_ms) / measured_ticks;
  costs.postgres_ms = (cpu_ms_below(services.process(), "postgres") - costs.postgres_ms) / measured_ticks;

  std::this_thread::sleep_for(std::chrono::seconds(2));
  for (Viewers& each : viewers) each.loop.post([&each] { each.audience.finish(); });
  for (Viewers& each : viewers) each.thread.join();
  const Field field(squares);
  for (int square = 0; square < squares; ++square)
    viewers[square].audience.check(field, square * walkers_per_node + 1);
  return costs;
}

void compare(bool is_persistent, int runs) {
  std::map<int, std::vector<Costs>> all;
  for (int run = 0; run < runs; ++run) {
    for (const int squares : {1, 2, 4}) all[squares].push_back(measure(squares, is_persistent));
  }
  fmt::print("Milliseconds of CPU in a tick, in the median of {} runs:\n", runs);
  fmt::print("nodes  each  busiest  NATS  PostgreSQL  MiB  ghosts\n");
  std::map<int, double> node_ms;
  for (auto& [squares, each] : all) {
    std::sort(each.begin(), each.end(), [](const Costs& a, const Costs& b) { return a.node_ms < b.node_ms; });
    const Costs& costs = each[each.size() / 2];
    node_ms[squares] = costs.node_ms;
    fmt::print("{:5} {:5.2f} {:8.2f} {:5.2f} {:11.2f} {:4} {:7.0f}\n", squares, costs.node_ms,
               costs.busiest_node_ms, costs.nats_ms, costs.postgres_ms, costs.peak_mib, costs.ghosts);
  }
  fmt::print(R"({{"cpu_ms_per_tick": {{"1": {:.2f}, "2": {:.2f}, "4": {:.2f}}}, "ratio_of_4_to_2": {:.2f}}})"
             "\n",
             node_ms[1], node_ms[2], node_ms[4], node_ms[4] / node_ms[2]);
}

void run(const std::vector<std::string>& words) {
  if (words.size() == 6 && words[0] == "--node")
    return serve(std::stoi(words[1]), std::stoi(words[2]), words[3] == "1", words[4], words[5]);
  const auto runs = std::find(words.begin(), words.end(), "--runs");
  compare(std::count(words.begin(), words.end(), "--persistent") > 0,
          words.end() - runs > 1 ? std::max(std::stoi(runs[1]), 1) : 3);
}

}  // namespace
}  // namespace troupe

int main(int count, char** words) try {
  troupe::run({words + 1, words + count});
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_cluster: {}\n", error.what());
  return 1;
}
