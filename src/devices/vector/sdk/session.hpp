#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "devices/vector/sdk/connection.hpp"
#include "devices/vector/sdk/messages.hpp"

namespace troupe::devices::vector {

/// Control of one robot, from its grant to its release. It remembers the first thing that goes wrong.
///
/// It is also the one lock over itself and all that use it. Hold it for every function but `open` and
/// `close`. What is called back has it held already.
class Session {
 public:
  using OnMessage = std::function<void(std::string_view message)>;

  [[nodiscard]] static Result<std::unique_ptr<Session>> open(const RobotSettings& robot);
  [[nodiscard]] static Result<std::unique_ptr<Session>> open(const Login& login,
                                                             std::unique_ptr<Connection> connection);

  Session(Login login, std::unique_ptr<Connection> connection);
  ~Session() { std::ignore = close(); }

  /// Stops the motors and releases the robot, or gives up within a few seconds. Nothing is called back
  /// afterwards, so call it before destroying what the callbacks refer to. It fails if the robot did not say
  /// that it had stopped.
  [[nodiscard]] Result<void> close();

  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

  /// `on_reply` is called once. If the call fails, or has no answer within a few seconds, the session fails
  /// and the reply is empty.
  void call(Request request, OnMessage on_reply = {});
  /// Likewise, for a call that is answered only when the robot has done it, however long that takes.
  void act(Request request, OnMessage on_reply);

  Connection::CallId open_stream(Request first, OnMessage on_message, std::function<void()> on_end);
  void write(Connection::CallId stream, std::string message, bool is_last = false);

  void after(Time delay, std::function<void()> action);

  /// False if `timeout` passes first.
  bool wait_for(Time timeout, const std::function<bool()>& is_done);

  std::uint32_t new_tag();

  void fail(std::string cause, std::string remedy = {});

  /// The failure, if any. Call it often: it also finds out whether a quiet robot is still there.
  [[nodiscard]] Result<void> check();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Result<void> take_control();
  void wait_unless_interrupted(Time timeout, const bool& is_done);
  [[nodiscard]] bool stop_motors();
  void ask(Request request, std::optional<Time> timeout, OnMessage on_reply);
  Connection::CallId start(Connection::Call call);
  void run_locked(const std::function<void()>& action);
  void explain(std::string_view method, const Ending& ending);

  const Login login_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Diagnostic> failure_;
  std::uint32_t next_tag_;
  Clock::time_point last_asked_ = Clock::now();
  std::optional<Connection::CallId> control_;  // While its stream is open.
  bool has_answered_ = false;
  bool was_granted_ = false;
  bool is_closed_ = false;
  std::unique_ptr<Connection> connection_;
};

}  // namespace troupe::devices::vector
