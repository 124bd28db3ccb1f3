#include "rig.hpp"

#include "cluster/cluster.hpp"
#include "load.hpp"
#include "net/worker.hpp"
#include "node.hpp"

namespace troupe::chaos {
namespace {

using test::LocalCluster;
using test::must;

Ending::Notes notes_of(const std::vector<schema::Entity>& entities) {
  Ending::Notes notes;
  for (const schema::Entity& entity : entities)
    notes[entity.id] = wire::bytes_of(entity.components.at(test::note), 1);
  return notes;
}

/// Empty if it cannot say.
Ending::Notes notes_at(const std::string& url) {
  test::Worker auditor({url, token_for("auditor", "")});
  const Json query = must(parse_json(R"({"constraint": {"component_constraint": [1000]}})"));
  const std::string bytes = must(schema::from_json(auditor.client.schema(), "troupe.EntityQuery", query));
  return notes_of(auditor.ask(world::request::Query{0, bytes}).entities);
}

/// A long fault outlasts a lease. A short one may end on either side of any limit below that.
void endure(bool is_long, std::mt19937& random) {
  std::this_thread::sleep_for(
      std::chrono::milliseconds(is_long ? 6000 + random() % 2000 : 100 + random() % 5400));
}

void add_lasting_faults(std::vector<Fault>& faults, bool is_long) {
  const std::string prefix = is_long ? "long-" : "";
  faults.push_back({prefix + "pause", [=](Rig& /*rig*/, Machine& machine, std::mt19937& random) {
                      machine.process->signal(SIGSTOP);
                      endure(is_long, random);
                      machine.process->signal(SIGCONT);
                    }});
  const std::map<std::string, std::vector<Cable Machine::*>> cuts{
      {"nats", {&Machine::nats}},
      {"database", {&Machine::database}},
      {"both", {&Machine::nats, &Machine::database}}};
  for (const auto& cut : cuts) {
    faults.push_back({prefix + "cut-" + cut.first, [=](Rig& /*rig*/, Machine& machine, std::mt19937& random) {
                        for (const auto cable : cut.second) (machine.*cable).cut();
                        endure(is_long, random);
                        for (const auto cable : cut.second) (machine.*cable).mend(random() % 2 == 0);
                      }});
  }
}

}  // namespace

Machine::Machine(const LocalCluster& services, bool is_fenced)
    : nats(services["nats"]), database(services["database"]), is_fenced_(is_fenced) {
  start();
}

void Machine::start() {
  process.emplace(std::vector<std::string>{"/proc/self/exe", "--node",
                                           std::to_string(LocalCluster::port_in(url)), database.url(),
                                           nats.url(), is_fenced_ ? "fenced" : "unfenced"});
  url = process->read_line();
  if (url.empty()) throw std::runtime_error("a node did not start: " + process->errors());
}

bool Machine::is_healthy() const {
  return test::request(LocalCluster::port_in(url), "GET /health", "").status == 200;
}

std::size_t Machine::metric(const std::string& name) const {
  const std::string text = test::request(LocalCluster::port_in(url), "GET /metrics", "").body;
  return std::stoul(text.substr(text.find("\n" + name + " ") + name.size() + 2));
}

Rig::Rig(bool is_fenced) {
  while (machines.size() < 3) machines.emplace_back(services, is_fenced);
}

std::vector<std::string> Rig::urls() const {
  std::vector<std::string> all;
  all.reserve(machines.size());
  for (const Machine& machine : machines) all.push_back(machine.url);
  return all;
}

Ending Rig::ending() const {
  Ending ending{.stored =
                    notes_of(must(must(cluster::open_postgres(services["database"], 1))->load())->entities)};
  for (const Machine& machine : machines) {
    ending.answers.push_back(notes_at(machine.url));
    ending.held += machine.metric("troupe_entities");
  }
  return ending;
}

std::vector<Fault> all_faults() {
  std::vector<Fault> faults;
  std::map<std::string, int> signals{{"kill", SIGKILL}, {"drain", SIGTERM}};
  int step = 0;
  for (const char* name : {"put-down", "stored", "woken", "claimed", "taken-up"})
    signals[fmt::format("kill-when-{}", name)] = SIGRTMIN + step++;
  faults.reserve(signals.size());
  for (const auto& signal : signals) {
    faults.push_back({signal.first, [=](Rig& /*rig*/, Machine& machine, std::mt19937& /*random*/) {
                        const auto deadline =
                            net::Clock::now() + std::chrono::seconds(longest_wait_for_step_s);
                        machine.process->end(signal.second);
                        if (net::Clock::now() > deadline)
                          throw std::runtime_error("the node never came to that step");
                      }});
  }
  for (const bool is_long : {false, true}) add_lasting_faults(faults, is_long);
  for (const std::string service : {"nats", "postgres"}) {
    faults.push_back({"restart-" + service, [=](Rig& rig, Machine& /*machine*/, std::mt19937& random) {
                        rig.services.command("kill " + service);
                        endure(random() % 3 == 0, random);
                        rig.services.command("start " + service);
                      }});
  }
  return faults;
}

}  // namespace troupe::chaos
