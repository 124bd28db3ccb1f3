#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "world/view.hpp"

namespace troupe::world {

/// Why a request was not carried out.
struct Refusal {
  Status status = Status::application_error;
  std::string reason;
};

/// The `number` of a request's response.
using Outcome = tl::expected<std::int64_t, Refusal>;

tl::unexpected<Refusal> refuse(Status status, std::string reason);
/// As an application error.
tl::unexpected<Refusal> refuse(const Diagnostic& fault);

struct Worker {
  WorkerKey key = 0;
  Seat seat = nobody;
  Login login;
  std::vector<std::string> attributes;  ///< Sorted.
  EntityId entity = 0;
  View view;
  NodeId node = this_node;  ///< That of its connection. Only there does it have a view and mail.
  Time joined_at;
  bool is_welcomed = false;
  std::vector<Op> mail;              ///< It follows the next tick's changes of the view.
  std::size_t complaints = 0;        ///< In `mail`.
  std::size_t commands = 0;          ///< Of its own that have no answer yet.
  std::uint64_t commands_given = 0;  ///< For it to answer, since it joined.
  Time searched_until;               ///< Its one-shot queries have used up their allowance up to then.
};

/// The workers that are in the world, and what waits to be told to them.
class Roster {
 public:
  Worker& add(Login login, EntityId entity, std::vector<std::string> attributes, NodeId node);
  void remove(const Worker& worker);

  /// Each is null if that worker has left.
  [[nodiscard]] Worker* find(WorkerKey key) const {
    const auto seat = static_cast<Seat>(key);
    return seat < seats_.size() && seats_[seat] && seats_[seat]->key == key ? seats_[seat].get() : nullptr;
  }
  [[nodiscard]] Worker* find(std::string_view id) const;
  [[nodiscard]] Worker* at(Seat seat) const { return seat < seats_.size() ? seats_[seat].get() : nullptr; }
  [[nodiscard]] Worker* find_by_entity(EntityId entity) const;
  /// Null for one of another node too.
  [[nodiscard]] Worker* local_at(Seat seat) const {
    return seat < seats_.size() && is_local_[seat] ? seats_[seat].get() : nullptr;
  }

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  [[nodiscard]] std::size_t local_count() const {
    return std::count(is_local_.begin(), is_local_.end(), true);
  }
  /// Every seat is below this.
  [[nodiscard]] Seat end() const { return numbers_.end(); }
  [[nodiscard]] std::uint64_t refusals() const { return refusals_; }

  /// With no request id, only a refusal is told.
  void respond(WorkerKey key, op::Response response);
  void respond(WorkerKey key, RequestId request, const Outcome& outcome);
  /// The responses for other nodes' workers, since the last call.
  std::vector<std::pair<WorkerKey, op::Response>> take_foreign_mail() {
    return std::exchange(foreign_mail_, {});
  }

 private:
  std::vector<std::unique_ptr<Worker>> seats_;
  std::map<std::string, Seat, std::less<>> by_id_;
  std::unordered_map<EntityId, Seat> by_entity_;
  std::vector<bool> is_local_;  // By seat.
  std::vector<std::pair<WorkerKey, op::Response>> foreign_mail_;
  Numbers numbers_;
  std::uint64_t joins_ = 0;
  std::uint64_t refusals_ = 0;
};

}  // namespace troupe::world
