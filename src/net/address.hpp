#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "net/http.hpp"

namespace troupe::net {

/// The one way in which an IP address is written here. Empty if `text` is none.
std::optional<std::string> canonical_address(std::string_view text);

/// What limits count as one address: itself, or for IPv6 its /64, all of which one machine may use.
std::string counted_address(const std::string& canonical);

/// The counted address that a request came from. Only `proxies` are believed when they name another.
std::string sender_of(const Request& request, const std::string& peer, std::span<const std::string> proxies);

}  // namespace troupe::net
