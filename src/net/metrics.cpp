#include "net/metrics.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "net/node_state.hpp"

namespace troupe::net {
namespace {

class Exposition {
 public:
  void declare(std::string_view name, std::string_view type, std::string_view help) {
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  }

  template <class Number>
  void sample(std::string_view name, Number value) {
    text_ += fmt::format("{} {}\n", name, value);
  }

  /// As Prometheus has it, the name of a counter ends in "_total".
  template <class Number>
  void add(std::string_view name, Number value, std::string_view help) {
    declare(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample(name, value);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

void add_ticks(Exposition& out, const TickTimes& ticks) {
  out.declare("troupe_tick_seconds", "histogram", "How long ticks take.");
  for (std::size_t i = 0; i < ticks.within.size(); ++i)
    out.sample(fmt::format(R"(troupe_tick_seconds_bucket{{le="{}"}})", TickTimes::bounds[i].seconds()),
               ticks.within[i]);
  out.sample(R"(troupe_tick_seconds_bucket{le="+Inf"})", ticks.count);
  out.sample("troupe_tick_seconds_sum", ticks.sum.seconds());
  out.sample("troupe_tick_seconds_count", ticks.count);
  out.add("troupe_tick_lateness_seconds", ticks.lateness.seconds(), "How late the last tick began.");
}

void add_world(Exposition& out, const world::Totals& totals) {
  out.add("troupe_entities", totals.entities, "Entities that this node holds.");
  out.add("troupe_workers", totals.workers, "Workers on this node, guests included.");
  out.add("troupe_updates_received_total", totals.updates_received, "Component updates taken in.");
  out.add("troupe_updates_sent_total", totals.updates_sent, "Component updates sent, once for each viewer.");
  out.add("troupe_requests_refused_total", totals.requests_refused, "Requests that were refused.");
  out.add("troupe_handovers_total", totals.handovers, "Changes of a component's writer.");
}

void add_connections(Exposition& out, const Workers& workers) {
  const Clock::time_point now = Clock::now();
  Clock::duration lag{};
  std::size_t queued_bytes = 0;
  std::size_t congested = 0;
  for (const auto& [key, member] : workers.members()) {
    lag = std::max(lag, member.session->socket().lag(now));
    queued_bytes += member.session->socket().queued_bytes();
    congested += member.is_congested ? 1 : 0;
  }
  out.add("troupe_guests", workers.guest_count(), "Guests in the world.");
  out.add("troupe_lag_seconds", time_of(lag).seconds(), "The age of the oldest frame that waits to be sent.");
  out.add("troupe_queued_bytes", queued_bytes, "The size of all frames that wait to be sent.");
  out.add("troupe_congested_workers", congested, "Workers whose updates are being merged.");
  out.add("troupe_received_bytes_total", workers.traffic().bytes_received, "Bytes of frames received.");
  out.add("troupe_sent_bytes_total", workers.traffic().bytes_sent, "Bytes of frames sent.");
  out.add("troupe_sent_frames_total", workers.traffic().frames_sent, "Frames sent.");

  static constexpr std::array reasons{"connection_lost", "shutdown", "too_slow",    "full",    "refused",
                                      "kicked",          "replaced", "bad_message", "flooding"};
  static_assert(reasons.size() == static_cast<std::size_t>(world::Parting::flooding));
  out.declare("troupe_disconnects_total", "counter", "Connections that have ended.");
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    const auto found = workers.partings().find(static_cast<world::Parting>(i + 1));
    out.sample(fmt::format(R"(troupe_disconnects_total{{reason="{}"}})", reasons[i]),
               found == workers.partings().end() ? 0 : found->second);
  }
}

void add_cluster(Exposition& out, const ClusterSurvey& cluster, const world::Totals& totals) {
  out.add("troupe_cluster_epoch", cluster.node, "This node's id, or 0 while it is outside the cluster.");
  out.add("troupe_cluster_lease_seconds", cluster.lease.seconds(), "What is left of this node's lease.");
  out.add("troupe_cluster_nodes", cluster.nodes.size(), "Nodes in the cluster.");
  out.add("troupe_cluster_silent_nodes",
          std::count_if(cluster.nodes.begin(), cluster.nodes.end(),
                        [](const ClusterSurvey::Node& node) { return node.state == "silent"; }),
          "Nodes that this one does not hear.");
  out.declare("troupe_cluster_shards", "gauge", "Shards, by their owner.");
  for (const ClusterSurvey::Node& node : cluster.nodes)
    out.sample(fmt::format(R"(troupe_cluster_shards{{node="{}"}})", node.id), node.shards);
  out.declare("troupe_cluster_lag_seconds", "gauge", "How long the last message from each node took.");
  for (const ClusterSurvey::Node& node : cluster.nodes)
    out.sample(fmt::format(R"(troupe_cluster_lag_seconds{{node="{}"}})", node.id), node.lag.seconds());
  out.add("troupe_cluster_ghosts", totals.ghosts, "Copies of other nodes' entities.");
  out.add("troupe_cluster_departures_total", cluster.departures, "Entities handed to other nodes.");
  out.add("troupe_cluster_arrivals_total", cluster.arrivals, "Entities taken up.");
  out.add("troupe_cluster_repairs_total", cluster.repairs,
          "Links repaired after a lost message or a silence.");
  out.add("troupe_cluster_gaps_total", cluster.gaps, "Entities whose viewers were told of a gap.");
}

void add_process(Exposition& out) {
  out.add("process_cpu_seconds_total", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
          "User and system time.");
  long pages = 0;
  long resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages)
    out.add("process_resident_memory_bytes", resident_pages * ::sysconf(_SC_PAGESIZE), "Resident memory.");
}

}  // namespace

void TickTimes::add(Time length) {
  for (std::size_t i = 0; i < bounds.size(); ++i) within[i] += length <= bounds[i] ? 1 : 0;
  ++count;
  sum += length;
  last = length;
}

std::string metrics_of(const NodeState& node) {
  Exposition out;
  add_ticks(out, node.ticks);
  add_world(out, node.world.totals());
  add_connections(out, node.workers);
  out.add("troupe_storage_lag_seconds", time_of(node.keeper->lag()).seconds(),
          "How long ago storage last had all that the world held.");
  if (const auto cluster = node.keeper->survey()) add_cluster(out, *cluster, node.world.totals());
  add_process(out);
  return out.text();
}

}  // namespace troupe::net
