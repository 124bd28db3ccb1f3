#include "net/client/url.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace troupe::net {

Result<SocketAddress> address_of(std::string_view url, const std::string& ca_file) {
  const auto malformed = [&] {
    return failure("", in_quotes(url) + " is not a world's address",
                   "write one such as wss://example.org:8420");
  };
  const std::size_t scheme_end = url.find("://");
  const std::string scheme = lower_case(url.substr(0, scheme_end));
  const bool is_secure = scheme == "wss" || scheme == "https";
  if (scheme_end == std::string_view::npos || (!is_secure && scheme != "ws" && scheme != "http"))
    return malformed();
  if (printable(url) != url || url.find_first_of(" @") != std::string_view::npos) return malformed();

  const std::string_view rest = url.substr(0, url.find('#')).substr(scheme_end + 3);
  std::string_view host = rest.substr(0, rest.find('/'));
  SocketAddress address{.port = is_secure ? "443" : "80", .target = std::string(rest.substr(host.size()))};
  if (address.target.size() <= 1) address.target = "/world";
  if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    address.port = host.substr(colon + 1);
    host = host.substr(0, colon);
  }
  address.host = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
  if (address.host.empty() || !port_in(address.port)) return malformed();
  if (!is_secure) return address;
  return Tls::for_client(ca_file).map([&](Tls tls) {
    address.tls = std::move(tls);
    return address;
  });
}

}  // namespace troupe::net
