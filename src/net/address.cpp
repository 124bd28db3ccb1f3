#include "net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

#include "base/trimmed.hpp"

namespace troupe::net {
namespace {

constexpr std::size_t network_bytes = 8;
constexpr std::size_t mapped_prefix_bytes = 12;

std::string text_of(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return ::inet_ntop(family, address, text.data(), text.size());
}

}  // namespace

std::optional<std::string> canonical_address(std::string_view text) {
  const std::string without_zone(text.substr(0, text.find('%')));
  if (in_addr four{}; ::inet_pton(AF_INET, without_zone.c_str(), &four) == 1) return text_of(AF_INET, &four);
  in6_addr six{};
  if (::inet_pton(AF_INET6, without_zone.c_str(), &six) != 1) return std::nullopt;
  return IN6_IS_ADDR_V4MAPPED(&six) ? text_of(AF_INET, &six.s6_addr[mapped_prefix_bytes])
                                    : text_of(AF_INET6, &six);
}

std::string counted_address(const std::string& canonical) {
  in6_addr six{};
  if (::inet_pton(AF_INET6, canonical.c_str(), &six) != 1 || IN6_IS_ADDR_LOOPBACK(&six)) return canonical;
  std::fill(std::begin(six.s6_addr) + network_bytes, std::end(six.s6_addr), 0);
  return text_of(AF_INET6, &six) + "/64";
}

std::string sender_of(const Request& request, const std::string& peer, std::span<const std::string> proxies) {
  std::string sender = peer;
  // Each proxy adds to the end, and whatever comes before that is the client's own word.
  std::string_view chain = request.header("x-forwarded-for").value_or("");
  while (std::find(proxies.begin(), proxies.end(), sender) != proxies.end()) {
    const std::size_t start = chain.rfind(',') + 1;
    std::optional<std::string> named = canonical_address(trimmed(chain.substr(start)));
    if (!named) break;
    sender = std::move(*named);
    chain = chain.substr(0, start == 0 ? 0 : start - 1);
  }
  return counted_address(sender);
}

}  // namespace troupe::net
