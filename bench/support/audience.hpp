#pragma once

#include <fmt/core.h>

#include <map>
#include <stdexcept>
#include <unordered_map>

#include "net/web_socket.hpp"
#include "walkers.hpp"
#include "world/limits.hpp"
#include "world/protocol.hpp"

namespace troupe {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Viewers, each on a WebSocket of its own, that decode all they are sent and keep the positions. All but the
/// constructor runs on the loop.
class Audience {
 public:
  struct Traffic {
    double bytes = 0;    ///< Of everything, except WebSocket's own headers.
    double updates = 0;  ///< Moves, and entities that came into view.
  };

  Audience(net::EventLoop& loop, net::SocketAddress address, std::vector<std::string> tokens)
      : loop_(loop), address_(std::move(address)), viewers_(tokens.size()), tokens_(std::move(tokens)) {
    loop_.post([this] { connect(0); });
  }

  /// Stops the loop once each has had all that was sent to it so far.
  void finish() {
    std::string ping;
    append(ping, world::ClientMessage(world::Ping{}));
    for (Viewer& viewer : viewers_) viewer.socket->send(ping);
  }

  [[nodiscard]] Traffic traffic(Time from, Time until) const {
    Traffic sum;
    for (auto tick = ticks_.lower_bound(from); tick != ticks_.lower_bound(until); ++tick)
      sum = {sum.bytes + tick->second.bytes, sum.updates + tick->second.updates};
    return sum;
  }

  /// Throws unless each sees exactly those near the walker that it rides, each in its place. They ride
  /// those from `first_eye` on.
  template <class Crowd>
  void check(const Crowd& walkers, world::EntityId first_eye = 1) const {
    for (std::size_t index = 0; index < viewers_.size(); ++index) {
      const world::Coordinates& eye = walkers.at(static_cast<world::EntityId>(index) + first_eye);
      Positions expected;
      for (world::EntityId id = 1; id <= walkers.last(); ++id) {
        const double x = walkers.at(id).x - eye.x;
        const double z = walkers.at(id).z - eye.z;
        if (x * x + z * z <= Walkers::view_m * Walkers::view_m)
          expected[id] = world::quantise(walkers.at(id), precision_m_);
      }
      if (viewers_[index].positions != expected)
        throw std::runtime_error(fmt::format("viewer {} sees the wrong entities", index + 1));
    }
  }

 private:
  using Positions = std::unordered_map<world::EntityId, world::Quanta>;

  struct Viewer {
    std::shared_ptr<net::WebSocket> socket;
    Positions positions;
    Time tick;
  };

  void connect(std::size_t index) {
    if (index == viewers_.size()) return;
    net::connect_web_socket(loop_, address_, [this, index](Result<std::shared_ptr<net::WebSocket>> socket) {
      viewers_[index].socket = or_throw(std::move(socket));
      std::string hello;
      append(hello, world::ClientMessage(world::Hello{.token = tokens_[index]}));
      viewers_[index].socket->send(hello);
      listen(viewers_[index]);
      connect(index + 1);
    });
  }

  void listen(Viewer& viewer) {
    viewer.socket->receive(limits::frame_bytes, [&](net::WebSocket::Arrival arrival, std::string_view frame) {
      if (arrival != net::WebSocket::Arrival::frame) throw std::runtime_error("a viewer lost its connection");
      std::size_t updates = 0;
      for (wire::Reader reader(frame); !reader.empty();)
        updates += take(viewer, or_throw(world::read_server_message(reader)));
      ticks_[viewer.tick].bytes += static_cast<double>(frame.size());
      ticks_[viewer.tick].updates += static_cast<double>(updates);
      listen(viewer);
    });
  }

  /// Gives the number of updates.
  std::size_t take(Viewer& viewer, const world::ServerMessage& message) {
    if (const auto* moves = std::get_if<world::Moves>(&message)) {
      for (const world::Place& step : moves->steps) {
        world::Quanta& at = viewer.positions.at(step.entity);
        at = {at[0] + step.x, at[1] + step.y, at[2] + step.z};
      }
      return moves->steps.size();
    }
    if (const auto* place = std::get_if<world::Place>(&message)) {
      viewer.positions.at(place->entity) = {place->x, place->y, place->z};
      return 1;
    }
    if (std::holds_alternative<world::Pong>(message) && ++finished_ == viewers_.size()) loop_.stop();
    const auto* op = std::get_if<world::Op>(&message);
    if (const auto* welcome = std::get_if<world::op::Welcome>(op)) precision_m_ = welcome->precision_m;
    if (const auto* tick = std::get_if<world::op::Tick>(op)) viewer.tick = tick->time;
    if (const auto* gone = std::get_if<world::op::RemoveEntity>(op)) viewer.positions.erase(gone->entity);
    const auto* added = std::get_if<world::op::AddComponent>(op);
    if (added == nullptr || added->component != world::component::position) return 0;
    viewer.positions[added->entity] = world::quantise(world::read_position(added->data), precision_m_);
    return 1;
  }

  net::EventLoop& loop_;
  net::SocketAddress address_;
  std::vector<Viewer> viewers_;
  std::vector<std::string> tokens_;
  std::map<Time, Traffic> ticks_;
  double precision_m_ = 0;
  std::size_t finished_ = 0;
};

}  // namespace troupe
