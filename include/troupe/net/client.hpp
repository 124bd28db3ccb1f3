#pragma once

#include <memory>
#include <string>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/schema/schema.hpp"
#include "troupe/world/requests.hpp"

namespace troupe::net {

struct ClientOptions {
  /// Such as `wss://example.org`, or the address that `troupe serve` prints. With no path, it is `/world`.
  std::string url;
  std::string token;
  std::string ca_file;  ///< The authorities to trust, as PEM, in place of the system's.
  bool wants_exact_positions = false;
  /// After a `Disconnect` whose `Parting` is worth it, with growing pauses, and to any node of a cluster.
  bool reconnects = true;
};

/// A worker's connection to a world. Use it from one thread at a time; one of its own keeps the connection
/// alive. The view changes only in `poll`, and by a quiet update.
class Client {
 public:
  /// Waits until the world has welcomed it. The first `poll` starts with that `Welcome`.
  [[nodiscard]] static Result<Client> connect(const ClientOptions& options);

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  /// Spends up to a second sending what is left.
  ~Client();

  /// The ops that have come, in order, waiting that long if there are none. A critical section comes whole.
  /// When a connection ends, ops empty the view, each request that is pending gets a timeout, and then comes
  /// the `Disconnect`. A new connection starts with a `Welcome`.
  std::vector<world::Op> poll(Time wait = {});

  /// Gives the request a new id, for which one `Response` will come. `Answer` and `Release` get 0.
  world::RequestId ask(world::Request request);
  /// With no id, so only a refusal is told, as a `Complaint`. It is dropped while there is no connection.
  void send(world::Request request);

  [[nodiscard]] bool is_connected() const;
  /// It will never be connected again.
  [[nodiscard]] bool has_ended() const;

  /// Those in view, in order of id.
  [[nodiscard]] std::vector<world::EntityId> entities() const;
  /// Null if it is not in view. It lasts until the next `poll`.
  [[nodiscard]] const schema::Components* components(world::EntityId entity) const;
  [[nodiscard]] world::Authority authority(world::EntityId entity, world::ComponentId component) const;

  /// The world's, as of the last `Welcome`.
  [[nodiscard]] const schema::Schema& schema() const;
  /// World time. It never goes back during a connection.
  [[nodiscard]] Time now() const;

 private:
  class Parts;
  explicit Client(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::net
