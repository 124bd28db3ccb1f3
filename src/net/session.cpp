#include "net/session.hpp"

#include <fmt/core.h>

namespace troupe::net {
namespace {

using world::Parting;
using world::op::Disconnect;

/// How long one worker's messages may keep the thread before others have a turn.
constexpr Time longest_turn = milliseconds(2);
constexpr ClientLimits stranger_limits{
    .messages_per_second = 1, .bytes_per_second = 16 << 10, .frame_bytes = limits::least_frame_bytes};
/// The least that WebSocket puts before a client's frame.
constexpr std::size_t frame_header_bytes = 6;

}  // namespace

Session::Session(Setting& setting, std::shared_ptr<WebSocket> socket)
    : setting_(setting),
      socket_(std::move(socket)),
      limits_(stranger_limits),
      since_(setting.clock.now()),
      last_heard_(since_),
      budget_(std::make_shared<Budget>(limits_, since_)),
      bytes_settled_(socket_->bytes_read()) {}

void Session::admit(const ClientLimits& limits, std::shared_ptr<Budget> budget) {
  stage_ = Stage::admitted;
  limits_ = limits;
  budget_ = std::move(budget);
}

void Session::send(std::string_view frame) {
  setting_.traffic.bytes_sent += frame.size();
  ++setting_.traffic.frames_sent;
  socket_->send(frame);
}

void Session::send(const world::ServerMessage& message) {
  std::string frame;
  world::append(frame, message);
  send(frame);
}

void Session::close(const Disconnect& why) {
  stage_ = Stage::closed;
  budget_.reset();
  if (why.parting == Parting::too_slow) socket_->drop_queue();
  if (why.parting != Parting::connection_lost) send(world::ServerMessage(world::Op(why)));
  socket_->close();
}

std::optional<Disconnect> Session::overrun(Clock::time_point now) {
  const NodeLimits& limits = setting_.limits;
  const Time time = setting_.clock.at(now);
  if (stage_ == Stage::stranger && time - since_ > limits.hello)
    return Disconnect{Parting::too_slow, "no Hello came within " + to_string(limits.hello)};
  if (time - last_heard_ > limits.silence && unread_.empty())
    return Disconnect{Parting::too_slow, "nothing was heard for " + to_string(limits.silence)};
  if (time_of(socket_->lag(now)) > limits.lag)
    return Disconnect{Parting::too_slow, fmt::format("it is more than {} behind", to_string(limits.lag))};
  if (socket_->queued_bytes() > limits_.queue_bytes)
    return Disconnect{Parting::too_slow, fmt::format("it is more than {} bytes behind", limits_.queue_bytes)};
  return charge_for_overhead(limits_.frame_bytes, time);
}

void Session::receive() {
  socket_->receive(limits_.frame_bytes,
                   [self = shared_from_this()](WebSocket::Arrival arrival, std::string_view frame) {
                     if (self->stage_ != Stage::closed) self->take(arrival, frame);
                   });
}

void Session::take(WebSocket::Arrival arrival, std::string_view frame) {
  switch (arrival) {
    case WebSocket::Arrival::closed: return end(Parting::connection_lost, "");
    case WebSocket::Arrival::text: return end(Parting::bad_message, "frames must be binary, and not text");
    case WebSocket::Arrival::too_large:
      return end(Parting::bad_message,
                 fmt::format("a frame is larger than the limit of {} bytes", limits_.frame_bytes));
    case WebSocket::Arrival::frame: break;
  }
  if (frame.empty()) return end(Parting::bad_message, "a frame is empty");
  setting_.traffic.bytes_received += frame.size();
  unread_ = wire::Reader(frame);
  read_messages();
}

void Session::read_messages() {
  const Time start = setting_.clock.now();
  for (Time now = start; stage_ != Stage::closed && !unread_.empty() && now - start < longest_turn;
       now = setting_.clock.now()) {
    last_heard_ = now;
    const std::size_t before = unread_.rest().size();
    if (Result<world::ClientMessage> message = world::read_client_message(unread_); !message) {
      end(Parting::bad_message, message.error().cause);
    } else if (const auto why = charge_for(*message, before - unread_.rest().size(), now)) {
      setting_.host.end(*this, *why);
    } else {
      act_on(std::move(*message), now);
    }
  }
  setting_.host.handled();
  if (stage_ == Stage::closed) return;
  if (!unread_.empty()) return setting_.loop.post([self = shared_from_this()] { self->read_messages(); });
  if (const auto why = charge_for_overhead(0, setting_.clock.now())) return setting_.host.end(*this, *why);
  receive();
}

void Session::act_on(world::ClientMessage message, Time now) {
  const auto* hello = std::get_if<world::Hello>(&message);
  if ((hello != nullptr) != (stage_ == Stage::stranger))
    return end(Parting::bad_message, "Hello must come first, and once");
  if (hello != nullptr) return setting_.host.greet(*this, *hello);
  if (const auto* ping = std::get_if<world::Ping>(&message)) return send(world::Pong{ping->client_time, now});
  setting_.host.handle(*this, std::get<world::Request>(std::move(message)), now);
}

std::optional<Disconnect> Session::charge_for(const world::ClientMessage& message, std::size_t size,
                                              Time now) {
  bytes_settled_ += size;
  const auto* answer = std::get_if<world::request::Answer>(std::get_if<world::Request>(&message));
  if (answer != nullptr && stage_ == Stage::admitted && setting_.host.was_asked_for(*this, *answer)) {
    bytes_settled_ += frame_header_bytes;
    return std::nullopt;
  }
  if (budget_->messages.spend(1, now)) return charge_for_bytes(size, now);
  return Disconnect{Parting::flooding, fmt::format("it sent more than the limit of {} messages a second",
                                                   limits_.messages_per_second)};
}

std::optional<Disconnect> Session::charge_for_overhead(std::size_t unparsed, Time now) {
  const std::uint64_t read = socket_->bytes_read();
  const std::uint64_t overhead = read - std::min<std::uint64_t>(read, bytes_settled_ + unparsed);
  bytes_settled_ += overhead;
  return charge_for_bytes(overhead, now);
}

std::optional<Disconnect> Session::charge_for_bytes(std::uint64_t count, Time now) {
  if (budget_->bytes.spend(static_cast<double>(count), now)) return std::nullopt;
  return Disconnect{Parting::flooding, fmt::format("it sent more than the limit of {} bytes a second",
                                                   limits_.bytes_per_second)};
}

void Session::end(Parting parting, std::string reason) {
  setting_.host.end(*this, {parting, std::move(reason)});
}

}  // namespace troupe::net
