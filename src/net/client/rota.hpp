#pragma once

#include <random>
#include <string>
#include <vector>

#include "net/web_socket.hpp"

namespace troupe::net {

/// Where a client tries next. A round is the other nodes that it knows of, and the address that it was given.
class Rota {
 public:
  /// `ca_file` is as in `ClientOptions`.
  Rota(SocketAddress given, std::string ca_file) : given_(std::move(given)), ca_file_(std::move(ca_file)) {}

  void set_others(std::vector<std::string> urls);
  [[nodiscard]] bool has_others() const { return !others_.empty(); }

  void start_round(std::minstd_rand& random);
  [[nodiscard]] bool is_round_over() const { return tried_ > others_.size(); }
  /// It never goes from TLS to none.
  SocketAddress take();

 private:
  SocketAddress given_;
  std::string ca_file_;
  std::vector<std::string> others_;
  std::size_t first_ = 0;  // Chance spreads a lost node's clients over the rest.
  std::size_t tried_ = 0;
};

}  // namespace troupe::net
