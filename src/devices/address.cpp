#include "devices/address.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::devices {

std::optional<AddressParts> split_address(std::string_view text) {
  if (text.starts_with('[')) {
    const std::size_t end = text.find("]:");
    if (end != std::string_view::npos) return AddressParts{text.substr(1, end - 1), text.substr(end + 2)};
    if (text.ends_with(']')) return AddressParts{text.substr(1, text.size() - 2), std::nullopt};
    return std::nullopt;
  }
  if (std::count(text.begin(), text.end(), ':') != 1) return AddressParts{text, std::nullopt};
  const std::size_t colon = text.find(':');
  return AddressParts{text.substr(0, colon), text.substr(colon + 1)};
}

std::string authority_of(std::string_view host, std::uint16_t port) {
  return host.find(':') == std::string_view::npos ? fmt::format("{}:{}", host, port)
                                                  : fmt::format("[{}]:{}", host, port);
}

}  // namespace troupe::devices
