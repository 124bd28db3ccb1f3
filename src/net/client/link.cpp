#include "net/client/link.hpp"

#include <fmt/core.h>

#include "world/limits.hpp"

namespace troupe::net {
namespace {

using namespace std::chrono_literals;
using world::Parting;
using world::op::Disconnect;

constexpr auto ping_period = 2s;
constexpr auto silence_timeout = 20s;
// With other nodes to turn to, it gives up sooner on one.
constexpr auto silence_in_cluster = 5s;
constexpr auto attempt_in_cluster = 3s;
constexpr auto quitting_timeout = 1s;
constexpr Clock::duration first_pause = 100ms;
constexpr Clock::duration longest_pause = 5s;
constexpr std::size_t first_pings = 4;
/// With this much untaken, reading stops, so that the world sees a slow client and merges its updates.
constexpr std::size_t most_heard_bytes = 1 << 20;

template <class Kind>
const Kind* op_in(const world::ServerMessage& message) {
  return std::get_if<Kind>(std::get_if<world::Op>(&message));
}

}  // namespace

Link::Link(Rota rota, world::Hello hello, bool reconnects)
    : rota_(std::move(rota)), hello_(std::move(hello)), reconnects_(reconnects) {
  thread_ = std::thread([this] {
    connect();
    keep_alive();
    loop_.run();
  });
}

Link::~Link() {
  quit();
  thread_.join();
}

Link::Heard Link::take(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  has_heard_.wait_until(lock, deadline, [&] { return !heard_.messages.empty() || heard_.is_last; });
  heard_bytes_ = 0;
  if (std::exchange(is_waiting_for_taker_, false)) loop_.post([this] { receive(); });
  return {std::exchange(heard_.messages, {}), heard_.is_last};
}

void Link::send(std::uint64_t stay, std::string_view message) {
  const std::lock_guard lock(mutex_);
  if (stay != stay_) return;
  if (outgoing_.empty()) loop_.post([this] { flush(); });
  if (outgoing_.empty() || outgoing_.back().size() + message.size() > limits::least_frame_bytes)
    outgoing_.emplace_back();
  outgoing_.back() += message;
}

void Link::quit() {
  loop_.post([this] {
    is_quitting_ = true;
    if (!socket_) return loop_.stop();
    socket_->close();
    loop_.post_at(Clock::now() + quitting_timeout, [this] { loop_.stop(); });
  });
}

Time Link::world_time() {
  const std::lock_guard lock(mutex_);
  return clock_.at(Clock::now());
}

void Link::connect() {
  const SocketAddress address = rota_.take();
  const auto fail = [this, name = authority_of(address.host, address.port)](const std::string& cause) {
    lose({Parting::connection_lost, fmt::format("{} cannot be reached: {}", name, cause)});
  };
  if (rota_.has_others()) {
    loop_.post_at(Clock::now() + attempt_in_cluster, [this, fail, attempt = attempt_] {
      if (attempt == attempt_ && !is_welcomed_) fail("it does not answer");
    });
  }
  connect_web_socket(loop_, address,
                     [this, fail, attempt = attempt_](Result<std::shared_ptr<WebSocket>> opened) {
                       if (attempt != attempt_) return;
                       if (!opened) return fail(opened.error().cause);
                       socket_ = std::move(*opened);
                       std::string frame;
                       world::append(frame, world::ClientMessage(hello_));
                       socket_->send(frame);
                       ping();
                       receive();
                     });
}

void Link::receive() {
  if (!socket_) return;
  last_heard_ = Clock::now();
  socket_->receive(limits::frame_bytes,
                   [this, socket = socket_.get()](WebSocket::Arrival arrival, std::string_view frame) {
                     if (socket == socket_.get()) read(arrival, frame);
                   });
}

void Link::read(WebSocket::Arrival arrival, std::string_view frame) {
  if (arrival == WebSocket::Arrival::closed)
    return lose({Parting::connection_lost, "the connection was lost"});
  std::optional<Disconnect> ending;
  if (arrival != WebSocket::Arrival::frame)
    ending = {Parting::bad_message, "the world sent text, or too large a frame"};
  std::vector<world::ServerMessage> heard;
  for (wire::Reader reader(frame); !ending && !reader.empty();) {
    if (Result<world::ServerMessage> message = world::read_server_message(reader); !message) {
      ending = {Parting::bad_message, "the world's message cannot be read: " + message.error().cause};
    } else if (const auto* farewell = op_in<Disconnect>(*message)) {
      ending = *farewell;
    } else {
      note(std::move(*message), heard);
    }
  }
  std::unique_lock lock(mutex_);
  if (!heard.empty()) heard_bytes_ += frame.size();
  heard_.messages.insert(heard_.messages.end(), std::make_move_iterator(heard.begin()),
                         std::make_move_iterator(heard.end()));
  const bool must_wait = is_waiting_for_taker_ = !ending && heard_bytes_ > most_heard_bytes;
  if (must_wait) last_heard_ = Clock::time_point::max();
  lock.unlock();
  has_heard_.notify_one();
  if (ending) return lose(*ending);
  if (!must_wait) receive();
}

void Link::note(world::ServerMessage message, std::vector<world::ServerMessage>& heard) {
  if (const auto* pong = std::get_if<world::Pong>(&message)) return synchronise(*pong);
  if (auto* others = std::get_if<world::OtherNodes>(&message))
    return rota_.set_others(std::move(others->urls));
  if (const auto* part = std::get_if<world::SchemaPart>(&message)) {
    bundle_ += part->text;
    return;
  }
  if (const auto* welcome = op_in<world::op::Welcome>(message)) {
    heard.emplace_back(world::SchemaPart{std::exchange(bundle_, {})});
    is_welcomed_ = true;
    pause_ = {};
    rota_.start_round(random_);
    const std::lock_guard lock(mutex_);
    ++stay_;
    outgoing_.clear();
    // It is up to a tick old, and any Pong will do better.
    if (clock_.sample_count() == 0)
      clock_.add(Clock::now() - duration_of(welcome->tick) * 2, welcome->time, Clock::now());
  }
  heard.push_back(std::move(message));
}

void Link::synchronise(const world::Pong& pong) {
  const Clock::time_point now = Clock::now();
  const Clock::time_point asked(duration_of(Time::from_ms(pong.client_time).value_or(Time{})));
  const std::lock_guard lock(mutex_);
  clock_.add(asked, pong.world_time, now);
  if (clock_.sample_count() < first_pings) ping();
}

void Link::ping() {
  std::string frame;
  world::append(frame, world::ClientMessage(world::Ping{time_of(Clock::now().time_since_epoch()).ms()}));
  socket_->send(frame);
}

void Link::keep_alive() {
  if (socket_ && last_heard_ < Clock::now() - (rota_.has_others() ? silence_in_cluster : silence_timeout))
    lose({Parting::connection_lost, "the world has fallen silent"});
  if (socket_) ping();
  loop_.post_at(Clock::now() + ping_period, [this] { keep_alive(); });
}

void Link::flush() {
  std::unique_lock lock(mutex_);
  const std::vector<std::string> frames = std::exchange(outgoing_, {});
  lock.unlock();
  if (!is_welcomed_) return;
  for (const std::string& frame : frames) socket_->send(frame);
}

void Link::lose(const Disconnect& why) {
  ++attempt_;
  if (socket_) std::exchange(socket_, {})->close();
  if (is_quitting_) return loop_.stop();
  bundle_.clear();
  const std::lock_guard lock(mutex_);
  clock_.forget();
  heard_.is_last = !reconnects_ || stay_ == 0 || why.parting > Parting::full;
  if (std::exchange(is_welcomed_, false) || heard_.is_last) heard_.messages.emplace_back(world::Op(why));
  has_heard_.notify_one();
  if (heard_.is_last) return;
  // Chance keeps a crowd that was dropped together from coming back together.
  const bool is_round_over = rota_.is_round_over();
  if (is_round_over) rota_.start_round(random_);
  pause_ = std::clamp(is_round_over ? pause_ * 2 : pause_, first_pause, longest_pause);
  const Clock::rep most = (is_round_over ? pause_ : first_pause).count();
  const Clock::duration pause(std::uniform_int_distribution(most / 2, most)(random_));
  loop_.post_at(Clock::now() + pause, [this] { connect(); });
}

}  // namespace troupe::net
