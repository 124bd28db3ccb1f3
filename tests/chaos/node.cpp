#include "node.hpp"

#include <sys/prctl.h>

#include <atomic>
#include <csignal>
#include <numbers>

#include "cluster/cluster.hpp"
#include "net/worker.hpp"

namespace troupe::chaos {
namespace {

std::atomic<int> fatal_signal = 0;

net::NodeOptions node_options() {
  const std::vector<schema::Source> sources{{"note.schema", test::note_schema}};
  net::NodeOptions options{.shard_m = 16, .secret = secret};
  options.schema = std::make_shared<schema::Schema>(test::must(schema::compile_for_world(sources)));
  for (int post = 0; post < writer_count; ++post) {
    const double angle = 2 * std::numbers::pi * post / writer_count;
    options.settings.layers["writer"].posts.push_back({ring_m * std::cos(angle), ring_m * std::sin(angle)});
  }
  options.worker_types["writer"].permissions = {.create = true, .remove = true};
  options.worker_types["auditor"].permissions = {.query = true};
  options.warn = [](const Diagnostic& fault) { fmt::print(stderr, "{}\n", to_string(fault)); };
  return options;
}

}  // namespace

int run_node(const std::vector<std::string>& words) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int step = 0; step <= static_cast<int>(cluster::Step::taken_up); ++step)
    std::signal(SIGRTMIN + step, [](int number) {
      fatal_signal = number;
      ::alarm(longest_wait_for_step_s);
    });
  const auto die_if_told = [](cluster::Step step) {
    if (fatal_signal == SIGRTMIN + static_cast<int>(step)) std::raise(SIGKILL);
  };

  net::HttpServer server = test::must(net::HttpServer::listen_on_loopback(std::stoi(words.at(0))));
  const cluster::Options options{.database_url = words.at(1),
                                 .nats_urls = words.at(2),
                                 .url = fmt::format("http://127.0.0.1:{}/", server.port()),
                                 .trial = {.at_step = die_if_told, .is_fenced = words.at(3) == "fenced"}};
  net::Node node = test::must(cluster::open_node(node_options(), options, std::move(server)));
  node.stop_on_interrupt();
  test::must(node.run([&] {
    fmt::print("{}\n", options.url);
    std::fflush(stdout);
  }));
  return 0;
}

}  // namespace troupe::chaos
