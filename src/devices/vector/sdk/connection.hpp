#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "devices/vector/settings.hpp"
#include "troupe/base/time.hpp"

namespace troupe::devices::vector {

/// How a call ended.
struct Ending {
  enum class Kind { done, unreachable, timed_out, wrong_certificate, wrong_token, refused };

  Kind kind = Kind::done;
  std::string detail;  ///< It may be the robot's own text.
};

/// Calls to a robot's SDK, with messages as bytes. No function waits. What is called back runs on one thread,
/// which is the connection's own. Destruction cancels every call, and nothing is called back after it.
class Connection {
 public:
  using CallId = std::uint64_t;

  struct Call {
    std::string_view method;
    std::string request;
    bool is_stream = false;  ///< If so, `write` may add to the request.
    std::optional<Time> timeout;
    std::function<void(std::string_view message)> on_message;
    std::function<void(const Ending&)> on_end;
  };

  virtual ~Connection() = default;

  virtual CallId start(Call call) = 0;

  /// Does nothing to a call that has ended.
  virtual void write(CallId call, std::string message, bool is_last) = 0;

  /// `delay` must be short, since destruction waits for it.
  virtual void after(Time delay, std::function<void()> action) = 0;
};

/// Fails, saying how to get it, if this build has no gRPC.
[[nodiscard]] Result<void> require_grpc();

/// The robot is first reached by the first call.
[[nodiscard]] Result<std::unique_ptr<Connection>> connect(const Login& login);

}  // namespace troupe::devices::vector
