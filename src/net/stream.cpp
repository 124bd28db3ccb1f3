#include "net/stream.hpp"

#include <fcntl.h>
#include <netinet/tcp.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "base/text.hpp"

namespace troupe::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

void tune(Stream::Socket& socket) {
  keep_from_children(socket.native_handle());
  Stream::Error ignored;
  socket.set_option(tcp::no_delay(true), ignored);
#ifdef TCP_NOTSENT_LOWAT
  // The system would otherwise hold megabytes for a slow reader, and hide for minutes that it is behind.
  const int most_unsent_bytes = 64 << 10;
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent_bytes, sizeof(int));
#endif
}

Result<void> failure_of(Stream::Error error) {
  return failure(
      "", error == asio::error::operation_aborted ? "there is no answer" : lower_case(error.message()));
}

ssize_t send_now(int socket, std::string_view head, std::string_view body) {
  constexpr int flags = MSG_DONTWAIT | MSG_NOSIGNAL;
  // Joining small parts costs less than the kernel's gathering them.
  if (std::array<char, 4096> whole; head.size() + body.size() <= whole.size()) {
    std::copy(body.begin(), body.end(), std::copy(head.begin(), head.end(), whole.begin()));
    return ::send(socket, whole.data(), head.size() + body.size(), flags);
  }
  std::array parts{iovec{const_cast<char*>(head.data()), head.size()},
                   iovec{const_cast<char*>(body.data()), body.size()}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  return ::sendmsg(socket, &message, flags);
}

}  // namespace

void keep_from_children(int descriptor) {
  ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

class Stream::Secured : public asio::ssl::stream<Socket&> {
 public:
  using stream::stream;
};

Stream::Stream(Socket socket, std::shared_ptr<void> lease)
    : socket_(std::move(socket)), expiry_(socket_.get_executor()), lease_(std::move(lease)) {}

Stream::~Stream() = default;

void Stream::accept(const std::optional<Tls>& tls, Done done) {
  shake_hands(tls, "", std::move(done));
}

void Stream::connect(const std::string& host, const std::string& port, const std::optional<Tls>& tls,
                     Done done) {
  auto resolver = std::make_shared<tcp::resolver>(get_executor());
  const auto connected = [self = shared_from_this(), tls, host, done](Error error,
                                                                      const tcp::endpoint& /*peer*/) {
    error ? done(failure_of(error)) : self->shake_hands(tls, host, done);
  };
  resolver->async_resolve(host, port, tcp::resolver::numeric_service,
                          [this, resolver, connected, done = std::move(done)](
                              Error error, const tcp::resolver::results_type& addresses) {
                            error ? done(failure_of(error))
                                  : asio::async_connect(socket_, addresses, connected);
                          });
}

void Stream::shake_hands(const std::optional<Tls>& tls, const std::string& host, Done done) {
  tune(socket_);
  if (!tls) return done({});
  secured_ = std::make_unique<Secured>(socket_, tls->new_session(host));
  secured_->async_handshake(host.empty() ? Secured::server : Secured::client,
                            [self = shared_from_this(), done = std::move(done)](Error error) {
                              if (!error) return done({});
                              const std::string distrust = Tls::distrust_in(self->secured_->native_handle());
                              done(distrust.empty()
                                       ? failure_of(error)
                                       : failure("", "its certificate is not trusted: " + distrust));
                            });
}

void Stream::expire_after(std::optional<Clock::duration> length) {
  expiry_.expires_at(length ? Clock::now() + *length : Clock::time_point::max());
  if (!length) return;
  expiry_.async_wait([weak = weak_from_this()](Error error) {
    const auto self = weak.lock();
    if (self && self->expiry_.expiry() <= Clock::now()) self->socket_.close(error);
  });
}

void Stream::read(asio::mutable_buffer buffer, std::unique_ptr<Completion> completion) {
  auto handler = [this, completion = std::move(completion)](Error error, std::size_t bytes) {
    bytes_read_ += bytes;
    completion->complete(error, bytes);
  };
  secured_ ? secured_->async_read_some(buffer, std::move(handler))
           : socket_.async_read_some(buffer, std::move(handler));
}

bool Stream::write_at_once(std::string_view head, std::string_view body) {
  if (secured_) return false;
  const std::size_t sent = std::max<ssize_t>(send_now(socket_.native_handle(), head, body), 0);
  if (sent == head.size() + body.size()) return true;
  written_ahead_ = sent;
  return false;
}

void Stream::write(const Pieces& pieces, std::unique_ptr<Completion> completion) {
  if (written_ahead_ > 0) {
    const std::size_t bytes = std::min(written_ahead_, asio::buffer_size(pieces));
    written_ahead_ -= bytes;
    return asio::post(get_executor(),
                      [completion = std::move(completion), bytes] { completion->complete({}, bytes); });
  }
  auto handler = [completion = std::move(completion)](Error error, std::size_t bytes) {
    completion->complete(error, bytes);
  };
  secured_ ? secured_->async_write_some(pieces, std::move(handler))
           : socket_.async_write_some(pieces, std::move(handler));
}

}  // namespace troupe::net
