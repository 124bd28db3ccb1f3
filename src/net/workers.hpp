#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "net/keeper.hpp"
#include "net/logins.hpp"
#include "net/session.hpp"

namespace troupe::net {

/// A worker that has logged in.
struct Member {
  world::WorkerKey key = 0;
  std::string id;
  std::string address;
  Pass pass;
  std::shared_ptr<Session> session;
  bool is_congested = false;
  std::uint64_t answers = 0;  ///< That were asked for.
};

/// Joins connections to a world, and carries its ticks to them.
class Workers final : Session::Host, world::Outbox {
 public:
  /// `keeper` must be set before the first connection.
  Workers(const NodeOptions& options, world::World& world, const Logins& logins, EventLoop& loop,
          const WorldClock& clock, const std::unique_ptr<Keeper>& keeper);

  void open(std::shared_ptr<WebSocket> socket, const std::string& address);
  void tick(Clock::time_point now);

  /// Ends those that `is_chosen`.
  void end_each(const std::function<bool(const Member&)>& is_chosen, const world::op::Disconnect& why);
  /// Ends those whose token is that one, or rests on it.
  void end_revoked(std::string_view fingerprint);
  /// Tells each worker, and any that comes, where else it can connect.
  void set_other_nodes(std::vector<std::string> urls);
  /// No login or request is taken from now on.
  void freeze() { is_frozen_ = true; }
  /// Ends every connection. The function that it gives tells whether they have all closed.
  std::function<bool()> end_all(const world::op::Disconnect& why);

  /// Null if it is not connected.
  [[nodiscard]] const Member* find(std::string_view id) const;
  [[nodiscard]] const std::unordered_map<world::WorkerKey, Member>& members() const { return members_; }
  [[nodiscard]] std::size_t guest_count() const { return guest_count_; }
  /// Why one more guest cannot come, if that is so.
  [[nodiscard]] std::optional<std::string> no_room_for_guest(const std::string& address,
                                                             bool is_invited) const;
  [[nodiscard]] const Traffic& traffic() const { return setting_.traffic; }
  [[nodiscard]] const std::map<world::Parting, std::uint64_t>& partings() const { return partings_; }

 private:
  struct Stranger {
    std::shared_ptr<Session> session;
    std::string address;
  };
  struct Ending {
    std::shared_ptr<Session> session;
    world::op::Disconnect why;
  };

  void greet(Session& session, const world::Hello& hello) override;
  void handle(Session& session, world::Request request, Time now) override;
  bool was_asked_for(Session& session, const world::request::Answer& answer) override;
  void handled() override { keeper_->record(); }
  void end(Session& session, const world::op::Disconnect& why) override;
  void send(world::WorkerKey worker, std::string_view frame) override;
  void dismiss(world::WorkerKey worker, const world::op::Disconnect& why) override;

  /// Each gives the reason if it refuses.
  std::optional<world::op::Disconnect> make_room(const Pass& pass, const std::string& id,
                                                 const std::string& address);
  std::optional<world::op::Disconnect> join(Session& session, Pass pass, const world::Hello& hello);
  Result<schema::EntityId> create_avatar(const world::Login& login, const Claims& claims);
  void end_those_due();
  void send_batch();

  const NodeOptions& options_;
  world::World& world_;
  const Logins& logins_;
  const std::unique_ptr<Keeper>& keeper_;
  Session::Setting setting_;
  std::string bundle_;
  world::OtherNodes other_nodes_;

  std::unordered_map<const Session*, Stranger> strangers_;
  std::unordered_map<world::WorkerKey, Member> members_;
  std::unordered_map<const Session*, world::WorkerKey> key_of_session_;
  std::map<std::string, world::WorkerKey, std::less<>> key_of_id_;
  std::vector<Ending> due_;  // Found while the world or a map could not be changed.
  // A tick's frames and their sizes. Sends cost the system far less in a row than between spells of other
  // work.
  std::vector<std::pair<Session*, std::size_t>> batch_;
  std::string batch_bytes_;
  Budgets budgets_;
  std::size_t guest_count_ = 0;
  std::map<std::string, std::size_t> uninvited_from_;  // Guests, by address.
  std::map<world::Parting, std::uint64_t> partings_;
  bool is_frozen_ = false;
};

}  // namespace troupe::net
