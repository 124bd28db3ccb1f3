#include "studio/gate.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "net/crypto.hpp"

namespace troupe::cli {
namespace {

net::Response forbid(std::string reason) {
  return net::plain_text(net::Status::forbidden, std::move(reason));
}

}  // namespace

Gate::Gate(std::uint16_t port) : port_(port), root_("/" + net::random_hex(16)) {}

std::string Gate::url() const {
  return fmt::format("http://127.0.0.1:{}{}/", port_, root_);
}

bool Gate::is_own_host(std::string_view host) const {
  constexpr std::uint16_t implied_port = 80;
  const std::string port = fmt::format(":{}", port_);
  if (host.ends_with(port)) {
    host.remove_suffix(port.size());
  } else if (port_ != implied_port) {
    return false;
  }
  return host == "127.0.0.1" || equal_ignoring_case(host, "localhost");
}

std::optional<net::Response> Gate::refusal(const net::Request& request) const {
  // Another site's name can be made to lead here, and its pages would then count as ours.
  const std::string host(request.header("host").value_or(""));
  if (!is_own_host(host)) return forbid("The studio answers only as 127.0.0.1 or localhost.");
  if (const auto origin = request.header("origin"); origin && !equal_ignoring_case(*origin, "http://" + host))
    return forbid("The studio answers only its own page.");

  const std::string_view path = request.path;
  if (!net::is_same_secret(path.substr(0, path.find('/', 1)), root_)) {
    return forbid(
        "This address lacks the studio's token, which is new each time that it starts.\n"
        "Open the address that `troupe studio` printed. Any unsaved edits will be there.");
  }
  if (path.size() == root_.size()) return net::Response{net::Status::redirect, {{"Location", root_ + "/"}}};
  return std::nullopt;
}

std::string_view Gate::route_of(const net::Request& request) const {
  return std::string_view(request.path).substr(root_.size() + 1);
}

std::string Gate::path_of(std::string_view route) const {
  return fmt::format("{}/{}", root_, route);
}

}  // namespace troupe::cli
