#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/budgets.hpp"
#include "net/clock.hpp"
#include "net/node_options.hpp"
#include "net/web_socket.hpp"
#include "world/protocol.hpp"

namespace troupe::net {

/// Of all connections. They only rise.
struct Traffic {
  std::uint64_t bytes_received = 0;  ///< In frames, without WebSocket's own, as is the next.
  std::uint64_t bytes_sent = 0;
  std::uint64_t frames_sent = 0;
};

/// The node's end of one worker's connection. It reads messages, and holds the worker to its limits.
class Session : public std::enable_shared_from_this<Session> {
 public:
  /// Whoever acts on what a session finds.
  class Host {
   public:
    virtual ~Host() = default;
    virtual void greet(Session& session, const world::Hello& hello) = 0;
    virtual void handle(Session& session, world::Request request, Time now) = 0;
    /// Whether a command called for this. Others choose how many there are, so such answers cost nothing.
    virtual bool was_asked_for(Session& session, const world::request::Answer& answer) = 0;
    /// The requests that came together have been handled.
    virtual void handled() = 0;
    /// It must call `close`.
    virtual void end(Session& session, const world::op::Disconnect& why) = 0;
  };

  /// What all the sessions of a node share.
  struct Setting {
    Host& host;
    EventLoop& loop;
    const WorldClock& clock;
    const NodeLimits& limits;
    Traffic traffic;
  };

  Session(Setting& setting, std::shared_ptr<WebSocket> socket);

  void start() { receive(); }
  /// Requests are taken from now on, within these limits.
  void admit(const ClientLimits& limits, std::shared_ptr<Budget> budget);

  void send(std::string_view frame);
  void send(const world::ServerMessage& message);
  /// Tells the worker why, unless it has gone.
  void close(const world::op::Disconnect& why);

  /// Why it should be ended now, if it has run past a limit.
  [[nodiscard]] std::optional<world::op::Disconnect> overrun(Clock::time_point now);

  [[nodiscard]] const WebSocket& socket() const { return *socket_; }
  [[nodiscard]] Time since() const { return since_; }

 private:
  enum class Stage { stranger, admitted, closed };

  void receive();
  void take(WebSocket::Arrival arrival, std::string_view frame);
  void read_messages();
  void act_on(world::ClientMessage message, Time now);
  // Each gives the reason if the budget cannot pay.
  [[nodiscard]] std::optional<world::op::Disconnect> charge_for(const world::ClientMessage& message,
                                                                std::size_t size, Time now);
  /// For WebSocket's own headers and pings. The last `unparsed` bytes that were read may yet prove to be
  /// messages.
  [[nodiscard]] std::optional<world::op::Disconnect> charge_for_overhead(std::size_t unparsed, Time now);
  [[nodiscard]] std::optional<world::op::Disconnect> charge_for_bytes(std::uint64_t count, Time now);
  void end(world::Parting parting, std::string reason);

  Setting& setting_;
  std::shared_ptr<WebSocket> socket_;
  Stage stage_ = Stage::stranger;
  ClientLimits limits_;
  Time since_;
  Time last_heard_;
  std::shared_ptr<Budget> budget_;  // Null once it is closed.
  std::uint64_t bytes_settled_;     // Of those that the socket has read: paid for, or free.
  wire::Reader unread_{{}};         // Of the socket's last frame.
};

}  // namespace troupe::net
