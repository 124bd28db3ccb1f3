#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::cluster {

/// A connection to NATS, which comes back by itself. Any message may be lost. No call waits for the server,
/// and any thread may make it.
class Broker {
 public:
  /// Called on a thread of the broker's.
  using Listener = std::function<void(std::string_view message)>;
  /// Once it is destroyed, its listener is not running and will not be called.
  using Subscription = std::shared_ptr<void>;

  /// `urls` have commas between. `NATS_USER` and `NATS_PASSWORD` stand in for credentials that they lack.
  [[nodiscard]] static Result<std::unique_ptr<Broker>> connect(const std::string& urls,
                                                               const std::string& ca_file);

  virtual ~Broker() = default;

  virtual void publish(std::string subject, std::string message) = 0;
  [[nodiscard]] virtual Subscription subscribe(const std::string& subject, Listener listener) = 0;
};

}  // namespace troupe::cluster
