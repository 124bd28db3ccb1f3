#include "net/client/rota.hpp"

#include "net/client/url.hpp"

namespace troupe::net {

void Rota::set_others(std::vector<std::string> urls) {
  others_ = std::move(urls);
}

void Rota::start_round(std::minstd_rand& random) {
  first_ = random();
  tried_ = 0;
}

SocketAddress Rota::take() {
  while (tried_++ < others_.size()) {
    Result<SocketAddress> other = address_of(others_[(first_ + tried_) % others_.size()], ca_file_);
    if (other && (other->tls || !given_.tls)) return std::move(*other);
  }
  return given_;
}

}  // namespace troupe::net
