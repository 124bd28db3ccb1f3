#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "net/logins.hpp"
#include "net/session.hpp"

namespace troupe::net {

/// A worker that has logged in.
struct Member {
  world::WorkerKey key = 0;
  std::string id;
  std::string address;
  Pass pass;
  schema::EntityId avatar = 0;  ///< A guest's entity.
  std::shared_ptr<Session> session;
  bool is_congested = false;
};

/// Joins connections to a world, and carries its ticks to them.
class Workers final : Session::Host, world::Outbox {
 public:
  /// `on_change` is called after requests that may wait for storage.
  Workers(const NodeOptions& options, world::World& world, const Logins& logins, EventLoop& loop,
          const WorldClock& clock, std::function<void()> on_change);

  void open(std::shared_ptr<WebSocket> socket, const std::string& address);
  void tick(Clock::time_point now);

  /// Ends those that `is_chosen`.
  void end_each(const std::function<bool(const Member&)>& is_chosen, const world::op::Disconnect& why);
  /// No login or request is taken from now on.
  void freeze() { is_frozen_ = true; }
  /// Ends every connection. The function that it gives tells whether they have all closed.
  std::function<bool()> end_all(const world::op::Disconnect& why);

  /// Null if it is not connected.
  [[nodiscard]] const Member* find(std::string_view id) const;
  [[nodiscard]] const std::unordered_map<world::WorkerKey, Member>& members() const { return members_; }
  [[nodiscard]] std::size_t guest_count() const { return guest_count_; }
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
  void handled() override { on_change_(); }
  void end(Session& session, const world::op::Disconnect& why) override;
  void send(world::WorkerKey worker, std::string_view frame) override;
  void dismiss(world::WorkerKey worker, const world::op::Disconnect& why) override;

  /// Each gives the reason if it refuses.
  std::optional<world::op::Disconnect> make_room(const Pass& pass, const std::string& id);
  std::optional<world::op::Disconnect> join(Session& session, Pass pass, const world::Hello& hello);
  Result<schema::EntityId> create_avatar(const world::Login& login, const Claims& claims);
  void end_those_due();

  const NodeOptions& options_;
  world::World& world_;
  const Logins& logins_;
  std::function<void()> on_change_;
  Session::Setting setting_;
  std::string bundle_;

  std::unordered_map<const Session*, Stranger> strangers_;
  std::unordered_map<world::WorkerKey, Member> members_;
  std::unordered_map<const Session*, world::WorkerKey> key_of_session_;
  std::map<std::string, world::WorkerKey, std::less<>> key_of_id_;
  std::vector<Ending> due_;  // Found while the world or a map could not be changed.
  std::size_t guest_count_ = 0;
  std::map<world::Parting, std::uint64_t> partings_;
  bool is_frozen_ = false;
};

/// Why no more guests can come, if that is so.
std::optional<std::string> no_room_for_guest(const GuestPolicy& policy, const Workers& workers);

}  // namespace troupe::net
