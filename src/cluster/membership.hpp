#pragma once

#include "cluster/stay.hpp"
#include "cluster/steward.hpp"

namespace troupe::cluster {

/// What a node has once it is let into a cluster.
struct Admission {
  std::unique_ptr<Radio> radio;
  std::string fingerprint;
  Enrolment enrolment;
};

/// Keeps a node in its cluster. It renews the lease; when that is lost, or the other nodes cannot be heard,
/// it sends the workers elsewhere, empties the world, and joins again as soon as it can.
class Membership final : public net::Keeper {
 public:
  Membership(net::NodeState& node, Options options, Admission admission);

  void record() override;
  void look_ahead() override;
  void wind_down(const std::function<void()>& done) override;
  void finish(Finished finished) override;

  [[nodiscard]] net::Clock::duration lag() const override {
    return stay_ ? stay_->lag() : net::Clock::duration();
  }
  [[nodiscard]] bool is_failing() const override {
    return is_out_of_touch_ || (stay_ && stay_->is_failing());
  }
  [[nodiscard]] std::optional<std::string> why_closed() const override;
  [[nodiscard]] std::optional<net::ClusterSurvey> survey() const override;

 private:
  /// What one visit to the database found.
  struct Visit {
    NodeId node = 0;  // On whose behalf. 0 is from outside.
    net::Clock::time_point sent_at;
    net::Clock::duration round_trip{};  // Of reading the roll.
    net::Clock::time_point read_at;
    bool is_renewed = false;
    bool has_changed_roll = false;
    Roll roll;
    std::optional<Enrolment> enrolment;
    std::optional<IdBlock> ids;
  };

  void start_stay(const Enrolment& enrolment);
  void end_stay(const std::string& reason);
  /// Stores everything, and gives up the lease.
  void depart(Finished departed);
  /// For a node that still has the database, and so need lose nothing.
  void resign(const std::string& reason);
  void hear(const Radio::Message& message);

  void beat();
  void visit();
  /// Any thread may ask.
  [[nodiscard]] bool is_admitted_by(const Roll& roll) const;
  [[nodiscard]] Standing standing();
  void conclude(Result<Visit> outcome);
  void follow(const Visit& visit);
  void keep_time(const Visit& visit);
  void check_radio();
  void check_fitness();
  void check_revocations();
  void check_drained();
  void warn(std::string cause, Severity severity = Severity::warning) const;

  net::NodeState& node_;
  const Options options_;
  const std::string fingerprint_;
  std::unique_ptr<Radio> radio_;
  Steward steward_{options_.trial};  // The thread of `leases_` alone uses it.
  Clerk leases_;
  Clerk exchanges_;
  Broker::Subscription subscription_;
  std::shared_ptr<Stay> stay_;

  Roll roll_;
  State state_ = State::starting;
  Time lease_end_;
  mesh::Loads loads_{};
  std::int64_t revocations_ = -1;
  net::Clock::time_point beaten_at_;
  net::Clock::time_point weighed_at_;
  net::Clock::time_point heard_enough_at_;
  net::Clock::time_point stored_enough_at_;
  std::vector<Finished> on_departure_;
  bool was_refused_ = false;
  bool is_open_ = false;  // It has been, in this stay.
  bool is_visiting_ = false;
  bool is_visit_due_ = false;
  bool is_out_of_touch_ = false;
  bool is_deaf_ = false;
  bool is_finishing_ = false;

  struct Draining {
    std::function<void()> done;
    std::size_t entities = SIZE_MAX;
    net::Clock::time_point progressed_at;
  };
  std::optional<Draining> draining_;
};

}  // namespace troupe::cluster
