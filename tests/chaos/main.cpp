// Breaks a cluster of three under load, again and again, and checks what it acknowledged against what it
// holds.

#include <fmt/format.h>

#include "load.hpp"
#include "net/worker.hpp"
#include "node.hpp"
#include "rig.hpp"

namespace troupe::chaos {
namespace {

using namespace std::chrono_literals;
using net::Clock;

struct Plan {
  std::vector<Fault> kinds = all_faults();
  std::size_t faults = kinds.size();
  unsigned seed = 1;
  bool is_fenced = true;
};

Plan plan_of(const std::vector<std::string>& words) {
  Plan plan;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool has_value = i + 1 < words.size() && !words[i + 1].empty();
    const bool has_number = has_value && words[i + 1].find_first_not_of("0123456789") == std::string::npos;
    if (words[i] == "--unfenced") {
      plan.is_fenced = false;
    } else if (words[i] == "--faults" && has_number) {
      plan.faults = std::stoul(words[++i]);
    } else if (words[i] == "--seed" && has_number) {
      plan.seed = std::stoul(words[++i]);
    } else if (words[i] == "--only" && has_value) {
      std::erase_if(plan.kinds, [&name = words[++i]](const Fault& kind) { return kind.name != name; });
    } else {
      plan.kinds.clear();
    }
  }
  if (!plan.kinds.empty()) return plan;
  std::vector<std::string> names;
  for (const Fault& kind : all_faults()) names.push_back(kind.name);
  throw std::runtime_error(
      fmt::format("usage: tools/chaos [--faults N] [--seed N] [--only FAULT] [--unfenced]\nfaults: {}",
                  fmt::join(names, " ")));
}

/// Gives the seconds until every walker could be written again.
double recover(Rig& rig, Machine& victim, Load& load, bool restarts_at_once) {
  const Clock::time_point start = Clock::now();
  if (!victim.is_running() && restarts_at_once) victim.start();
  test::eventually([&] { return load.has_written_all_since(start); });
  const std::chrono::duration<double> length = Clock::now() - start;
  if (!victim.is_running()) victim.start();
  for (const Machine& machine : rig.machines) {
    test::eventually([&] {
      std::this_thread::sleep_for(20ms);
      return machine.is_healthy();
    });
  }
  return length.count();
}

/// Each kind comes once before any comes again. Gives the longest recovery after a death.
double strike_all(Plan plan, Rig& rig, Load& load) {
  std::mt19937 random(plan.seed);
  double longest = 0;
  for (std::size_t count = 0; count < plan.faults; ++count) {
    if (count % plan.kinds.size() == 0) std::shuffle(plan.kinds.begin(), plan.kinds.end(), random);
    const Fault& fault = plan.kinds[count % plan.kinds.size()];
    const std::size_t index = random() % rig.machines.size();
    Machine& victim = rig.machines[index];
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 1000));
    fmt::print("{:3} {:20} node {}: ", count + 1, fault.name, index + 1);
    std::fflush(stdout);
    fault.strike(rig, victim, random);
    const bool has_died = !victim.is_running();
    const double seconds = recover(rig, victim, load, random() % 2 == 0);
    if (has_died) longest = std::max(longest, seconds);
    fmt::print("served again after {:.1f} s\n", seconds);
  }
  return longest;
}

/// Shards may still be moving, so only what stays wrong counts.
std::vector<std::string> lasting_violations(const History& history, const Rig& rig) {
  std::vector<std::string> violations;
  for (int tries = 0; tries == 0 || (tries < 8 && !violations.empty()); ++tries) {
    std::this_thread::sleep_for(1s);
    violations = violations_in(history, rig.ending());
  }
  return violations;
}

int run(const Plan& plan) {
  Rig rig(plan.is_fenced);
  Load load(rig.urls(), plan.seed);
  std::string stuck;
  double longest = 0;
  try {
    recover(rig, rig.machines[0], load, false);
    longest = strike_all(plan, rig, load);
  } catch (const std::runtime_error& error) {
    stuck = fmt::format("the cluster did not recover: {}", error.what());
    for (const Machine& machine : rig.machines)
      fmt::print("\n{} said:\n{}", machine.url, machine.process->errors());
  }
  if (!plan.is_fenced) std::this_thread::sleep_for(2s);  // For the node that should have stopped to write.
  const History& history = load.finish();
  std::vector<std::string> violations = lasting_violations(history, rig);
  if (!stuck.empty()) violations.push_back(stuck);

  const auto count = [](const auto& all, auto member) {
    return std::count_if(all.begin(), all.end(), [&](const auto& each) { return each.*member != 0; });
  };
  fmt::print("{} faults with seed {}. Acknowledged: {} of {} writes, {} of {} creates and {} deletes.\n",
             plan.faults, plan.seed, count(history.writes, &History::Write::is_acknowledged),
             history.writes.size() - 1, count(history.lives, &History::Life::entity), history.lives.size(),
             count(history.lives, &History::Life::is_deleted));
  fmt::print("After a death, every entity was written again within {:.1f} s.\n", longest);
  if (violations.empty()) {
    fmt::print(
        "PASSED: no acknowledged write lost, no entity duplicated or missing, and never two writers.\n");
    return 0;
  }
  const std::size_t all = violations.size();
  violations.resize(std::min<std::size_t>(all, 20));
  fmt::print("FAILED: {} violations\n  {}\n", all, fmt::join(violations, "\n  "));
  return 1;
}

}  // namespace
}  // namespace troupe::chaos

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (!words.empty() && words[0] == "--node")
    return troupe::chaos::run_node({words.begin() + 1, words.end()});
  return troupe::chaos::run(troupe::chaos::plan_of(words));
} catch (const std::exception& error) {
  fmt::print(stderr, "chaos: {}\n", error.what());
  return 2;
}
