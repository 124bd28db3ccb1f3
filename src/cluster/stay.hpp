#pragma once

#include "cluster/clerk.hpp"
#include "cluster/cluster.hpp"
#include "cluster/depot.hpp"
#include "cluster/radio.hpp"
#include "cluster/registry.hpp"
#include "net/node_state.hpp"

namespace troupe::cluster {

/// A node's time under one lease: it carries the mesh's packets to the radio, and its consignments to the
/// database. One exchange is under way at a time, and what happens meanwhile makes the next.
class Stay final : public std::enable_shared_from_this<Stay>, mesh::Post {
 public:
  struct Means {
    net::NodeState& node;
    Radio& radio;
    Clerk& clerk;
    const Trial& trial;
    std::function<void()> on_expelled;
  };

  /// The node's world must be new.
  static std::shared_ptr<Stay> start(Means means, const Enrolment& enrolment);
  Stay(Means means, const Enrolment& enrolment);

  void follow(const Roll& roll);
  /// As in `net::Keeper`.
  void record();
  /// Refuses every change from now on, and stores all. It gives up after a few seconds.
  void finish(net::Keeper::Finished finished);

  [[nodiscard]] net::Clock::duration lag() const { return net::Clock::now() - whole_as_of_; }
  [[nodiscard]] bool is_failing() const { return is_failing_; }
  /// The last try at an exchange ended in an error.
  [[nodiscard]] bool is_retrying() const { return is_retrying_; }
  /// It has heard that no entity is left for any node to load.
  [[nodiscard]] bool has_recovered() const { return has_recovered_; }
  [[nodiscard]] bool is_finishing() const { return is_finishing_; }

  const NodeId id;
  mesh::Mesh mesh;

 private:
  struct Job {
    std::shared_ptr<const Exchange> exchange;
    net::Clock::time_point started_at;
    bool is_whole = false;  // It holds all the changes that there were.
  };

  /// `task`, unless this stay has ended by then.
  template <class Task>
  auto while_alive(Task task) {
    return [alive = weak_from_this(), task](auto&&... arguments) {
      if (const auto kept = alive.lock()) task(std::forward<decltype(arguments)>(arguments)...);
    };
  }

  void send(NodeId to, std::string_view packet) override;
  void hear(const Radio::Message& message);
  void start_exchange();
  void try_exchange();
  void settle(Result<Receipt> receipt);
  void take(Receipt receipt, const Job& job);
  void reach(Step step) const;
  void warn(const Diagnostic& fault) const;
  [[nodiscard]] Time now() const { return means_.node.clock.now(); }

  Means means_;
  Broker::Subscription inbox_;
  mesh::Holders holders_{};
  std::optional<Job> job_;
  std::uint64_t serial_ = 0;
  net::Keeper::Finished finished_;
  net::Clock::time_point whole_as_of_ = net::Clock::now();
  net::Clock::time_point recovering_at_ = net::Clock::now();
  bool has_recovered_ = false;
  bool is_woken_ = false;
  bool is_record_due_ = false;
  bool is_failing_ = false;
  bool is_retrying_ = false;
  bool is_finishing_ = false;
  bool is_last_exchange_ = false;
};

}  // namespace troupe::cluster
