#pragma once

#include <deque>
#include <functional>
#include <random>

#include "cable.hpp"
#include "history.hpp"
#include "support/local_cluster.hpp"

namespace troupe::chaos {

/// A node's process, and its cables to the services.
class Machine {
 public:
  Machine(const test::LocalCluster& services, bool is_fenced);

  /// On the port that it had before. It waits until the node is open.
  void start();
  [[nodiscard]] bool is_running() const { return process && process->process() != 0; }
  [[nodiscard]] bool is_healthy() const;
  [[nodiscard]] std::size_t metric(const std::string& name) const;

  Cable nats;
  Cable database;
  std::optional<test::RunningProgram> process;
  std::string url = "http://127.0.0.1:0/";

 private:
  bool is_fenced_;
};

/// The services and three machines.
struct Rig {
  explicit Rig(bool is_fenced);

  [[nodiscard]] std::vector<std::string> urls() const;
  [[nodiscard]] Ending ending() const;

  test::LocalCluster services{{"--nodes", "0"}};
  std::deque<Machine> machines;
};

struct Fault {
  std::string name;
  /// It returns once its cause is over, or the machine is dead.
  std::function<void(Rig&, Machine&, std::mt19937&)> strike;
};

std::vector<Fault> all_faults();

}  // namespace troupe::chaos
