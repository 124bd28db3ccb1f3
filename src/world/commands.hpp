#pragma once

#include <map>

#include "world/roster.hpp"

namespace troupe::world {

/// Carries commands to the workers that have authority, and their answers back.
class Commands {
 public:
  Commands(const schema::Schema& schema, const Entities& entities, const Authorities& authorities,
           Roster& roster)
      : schema_(schema), entities_(entities), authorities_(authorities), roster_(roster) {}

  static constexpr Time usual_timeout = milliseconds(5000);
  static Time timeout_of(const request::Command& command);
  /// Refuses if the caller has too many without an answer.
  static Outcome check_quota(const Worker& caller);

  /// If this succeeds, the response comes later.
  Outcome send(Worker& caller, request::Command command, Time now);
  Outcome answer(const Worker& handler, const request::Answer& answer);
  [[nodiscard]] bool awaits(WorkerKey handler, RequestId request) const;

  /// Delivers the new ones, and ends those that are late or whose handler has lost authority.
  void tick(Time now);

  /// One whose handler is on another node. It is no longer pending here.
  struct Outgoing {
    WorkerKey caller = 0;
    NodeId node = this_node;
    request::Command command;
  };
  std::vector<Outgoing> take_outgoing() { return std::exchange(outgoing_, {}); }

 private:
  struct Pending {
    op::CommandRequest request;
    WorkerKey caller = 0;
    RequestId caller_request = 0;
    WorkerKey handler = 0;  // 0 until it is delivered.
    Time deadline;
    bool has_gone_abroad = false;
  };
  using Table = std::map<std::uint64_t, Pending>;  // In the order of sending.

  [[nodiscard]] std::uint64_t key_of(RequestId request) const;
  /// Why it must end, if it must.
  std::optional<Refusal> carry_on(Pending& pending, Time now);
  Table::iterator end(Table::iterator entry, op::Response response);
  Table::iterator erase(Table::iterator entry);

  const schema::Schema& schema_;
  const Entities& entities_;
  const Authorities& authorities_;
  Roster& roster_;
  Table pending_;
  std::vector<Outgoing> outgoing_;
  std::uint64_t sent_ = 0;
};

}  // namespace troupe::world
