#include "devices/vector/sdk/session.hpp"

#include <fmt/core.h>

#include <random>
#include <utility>

#include "devices/address.hpp"
#include "devices/interruption.hpp"

namespace troupe::devices::vector {
namespace {

constexpr Time connecting_timeout = 4000_ms;
constexpr Time granting_timeout = 6000_ms;  // A robot that is asleep wakes first.
constexpr Time call_timeout = 3000_ms;
constexpr Time stopping_timeout = 2000_ms;  // Hanging up would cancel a stop that is still on its way.
constexpr Time releasing_timeout = 500_ms;
constexpr auto longest_silence = std::chrono::seconds(1);

/// So that a run does not repeat the tags of the one before, which the robot may still hold.
std::uint32_t any_tag() {
  std::random_device device;
  return std::uniform_int_distribution(sdk::first_tag, sdk::last_tag)(device);
}

std::string without(std::string_view secret, std::string text) {
  for (std::size_t at = 0; !secret.empty() && (at = text.find(secret, at)) != std::string::npos; at += 3)
    text.replace(at, secret.size(), "...");
  return text;
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(const RobotSettings& robot) {
  const Result<Login> login = require_grpc().and_then([&] { return login_for(robot); });
  if (!login) return failure(login.error());
  return connect(*login).and_then(
      [&](std::unique_ptr<Connection>&& connection) { return open(*login, std::move(connection)); });
}

Result<std::unique_ptr<Session>> Session::open(const Login& login, std::unique_ptr<Connection> connection) {
  auto session = std::make_unique<Session>(login, std::move(connection));
  if (auto taken = session->take_control(); !taken) return failure(taken.error());
  return session;
}

Session::Session(Login login, std::unique_ptr<Connection> connection)
    : login_(std::move(login)), next_tag_(any_tag()), connection_(std::move(connection)) {}

Result<void> Session::take_control() {
  const std::scoped_lock lock(*this);
  ask(sdk::protocol_version(), connecting_timeout, [this](std::string_view reply) {
    has_answered_ = !failure_;
    if (!sdk::accepts_version(reply))
      fail(login_.robot.name + " does not speak version 5 of the SDK's protocol", "update its firmware");
  });
  wait_unless_interrupted(Time::endless(), has_answered_);
  if (failure_) return failure(*failure_);

  const auto lose = [this] {
    fail(login_.robot.name + " took back control",
         "it does so at an edge, when it is picked up or its battery is low, and for another program");
  };
  const auto hear = [this, lose](std::string_view message) {
    const sdk::ControlNews news = sdk::control_news(message);
    if (news == sdk::ControlNews::granted) was_granted_ = true;
    if (news == sdk::ControlNews::lost && was_granted_) lose();
  };
  control_ = open_stream(sdk::request_control(), hear, [this, lose] {
    control_.reset();
    lose();
  });
  wait_unless_interrupted(granting_timeout, was_granted_);
  if (!was_granted_) {
    fail(login_.robot.name + " did not hand over control",
         "stand it on a level surface, away from edges, and end any other program that controls it");
  }
  return check();
}

void Session::wait_unless_interrupted(Time timeout, const bool& is_done) {
  constexpr Time step = 50_ms;
  for (Time waited; waited < timeout && !wait_for(step, [&] { return is_done || failure_; });
       waited += step) {
    if (Interruption::held() != 0) fail("it was interrupted before " + login_.robot.name + " had answered");
  }
}

bool Session::stop_motors() {
  struct Answer {
    std::string reply;
    std::optional<Ending::Kind> ending;
  };
  const auto answer = std::make_shared<Answer>();
  Request request = sdk::stop_all_motors();
  start({.method = request.method,
         .request = std::move(request.bytes),
         .on_message = [answer](std::string_view message) { answer->reply = message; },
         .on_end = [answer](const Ending& ending) { answer->ending = ending.kind; }});
  wait_for(stopping_timeout, [&] { return answer->ending.has_value(); });
  return answer->ending == Ending::Kind::done && !sdk::is_forbidden(answer->reply);
}

Result<void> Session::close() {
  bool is_still = true;
  {
    const std::scoped_lock lock(*this);
    if (is_closed_) return {};
    if (was_granted_) is_still = stop_motors();
    if (control_) write(*control_, sdk::release_control(), true);
    wait_for(releasing_timeout, [&] { return !control_; });
    is_closed_ = true;
  }
  connection_.reset();
  if (is_still) return {};
  return failure("",
                 login_.robot.name + " did not confirm that its motors stopped, so it may still be moving",
                 "if it is, pick it up");
}

void Session::call(Request request, OnMessage on_reply) {
  last_asked_ = Clock::now();
  ask(std::move(request), call_timeout, std::move(on_reply));
}

void Session::act(Request request, OnMessage on_reply) {
  ask(std::move(request), std::nullopt, std::move(on_reply));
}

void Session::ask(Request request, std::optional<Time> timeout, OnMessage on_reply) {
  const auto reply = std::make_shared<std::string>();
  start(
      {.method = request.method,
       .request = std::move(request.bytes),
       .timeout = timeout,
       .on_message = [reply](std::string_view message) { *reply = message; },
       .on_end =
           [this, reply, method = request.method, on_reply = std::move(on_reply)](const Ending& /*ending*/) {
             if (sdk::is_forbidden(*reply)) explain(method, {Ending::Kind::refused, "it is forbidden"});
             if (on_reply) on_reply(*reply);
           }});
}

Connection::CallId Session::open_stream(Request first, OnMessage on_message, std::function<void()> on_end) {
  return start({.method = first.method,
                .request = std::move(first.bytes),
                .is_stream = true,
                .on_message = std::move(on_message),
                .on_end = [on_end = std::move(on_end)](const Ending& /*ending*/) { on_end(); }});
}

Connection::CallId Session::start(Connection::Call call) {
  call.on_message = [this, hear = std::move(call.on_message)](std::string_view message) {
    run_locked([&] { hear(message); });
  };
  call.on_end = [this, method = call.method, end = std::move(call.on_end)](const Ending& ending) {
    run_locked([&] {
      explain(method, ending);
      end(ending);
    });
  };
  return connection_->start(std::move(call));
}

void Session::write(Connection::CallId stream, std::string message, bool is_last) {
  connection_->write(stream, std::move(message), is_last);
}

void Session::after(Time delay, std::function<void()> action) {
  connection_->after(delay, [this, action = std::move(action)] { run_locked(action); });
}

void Session::run_locked(const std::function<void()>& action) {
  const std::scoped_lock lock(*this);
  if (!is_closed_) action();
  changed_.notify_all();
}

bool Session::wait_for(Time timeout, const std::function<bool()>& is_done) {
  return changed_.wait_for(mutex_, std::chrono::microseconds(timeout.us), is_done);
}

std::uint32_t Session::new_tag() {
  return std::exchange(next_tag_, next_tag_ == sdk::last_tag ? sdk::first_tag : next_tag_ + 1);
}

void Session::fail(std::string cause, std::string remedy) {
  if (!failure_) failure_ = Diagnostic{.cause = std::move(cause), .remedy = std::move(remedy)};
}

Result<void> Session::check() {
  if (failure_) return failure(*failure_);
  // The robot hangs up on those who send it gRPC's own pings.
  if (Clock::now() - last_asked_ > longest_silence) call(sdk::protocol_version());
  return {};
}

void Session::explain(std::string_view method, const Ending& ending) {
  const RobotSettings& robot = login_.robot;
  const std::string who = fmt::format("{} at {}", robot.name, authority_of(robot.host, login_.port));
  const std::string file = robot.file.string();
  switch (ending.kind) {
    case Ending::Kind::done: return;
    case Ending::Kind::wrong_token:
      return fail(who + " refused the token",
                  fmt::format("renew \"guid\" in {} by running the SDK's set-up again", file));
    case Ending::Kind::wrong_certificate:
      return fail(
          fmt::format("the certificate of {} is not the one that was saved for it", who),
          fmt::format("check \"ip\", \"name\" and \"cert\" in {}; a reset gives a robot a new one", file));
    case Ending::Kind::refused:
      return fail(fmt::format("{} refused {}: {}", who, method, without(robot.token, ending.detail)),
                  "restart the robot");
    case Ending::Kind::unreachable:
    case Ending::Kind::timed_out:
      if (has_answered_)
        return fail(fmt::format("the connection to {} was lost", who), "check its battery and the Wi-Fi");
      return fail(who + " cannot be reached",
                  fmt::format("check that it is on, and that \"ip\" in {} is still its address", file));
  }
}

}  // namespace troupe::devices::vector
