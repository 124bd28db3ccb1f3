#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Network addresses, as people write them.

namespace troupe::devices {

struct AddressParts {
  std::string_view host;  ///< Without brackets.
  std::optional<std::string_view> port;
};

/// Splits "HOST" or "HOST:PORT". An IPv6 host needs brackets only before a port. Empty if a bracket is left
/// open.
std::optional<AddressParts> split_address(std::string_view text);

/// "HOST:PORT", with an IPv6 address in brackets.
std::string authority_of(std::string_view host, std::uint16_t port);

}  // namespace troupe::devices
