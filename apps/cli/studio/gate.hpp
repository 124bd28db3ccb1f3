#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/http.hpp"

namespace troupe::cli {

/// Lets in only the studio's own page. The token is the first step of every path, so the page's relative URLs
/// carry it, and there is no cookie for servers on other ports to be sent.
class Gate {
 public:
  /// Draws a new token.
  explicit Gate(std::uint16_t port);

  [[nodiscard]] std::string url() const;

  /// Nothing for a request that may come in.
  [[nodiscard]] std::optional<net::Response> refusal(const net::Request& request) const;

  /// What follows the token and its slash, in a request that was let in.
  [[nodiscard]] std::string_view route_of(const net::Request& request) const;

  /// The reverse.
  [[nodiscard]] std::string path_of(std::string_view route) const;

 private:
  [[nodiscard]] bool is_own_host(std::string_view host) const;

  std::uint16_t port_;
  std::string root_;  // "/TOKEN"
};

}  // namespace troupe::cli
