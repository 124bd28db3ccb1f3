#pragma once

#include <boost/asio/async_result.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/event_loop.hpp"
#include "net/tls.hpp"

namespace troupe::net {

/// A TCP connection, with or without TLS, as Asio's algorithms want it. Its handlers lose their types, so
/// that Beast is compiled once for both kinds, and TLS once for all of Beast.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  using executor_type = boost::asio::io_context::executor_type;  // NOLINT(readability-identifier-naming)
  using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, executor_type>;
  using Error = boost::system::error_code;
  using Done = std::function<void(Result<void>)>;

  /// `lease` is kept for as long as the stream lives.
  explicit Stream(Socket socket, std::shared_ptr<void> lease = {});
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// Each readies the stream, for a server or a client.
  void accept(const std::optional<Tls>& tls, Done done);
  void connect(const std::string& host, const std::string& port, const std::optional<Tls>& tls, Done done);

  /// Closes the stream after that long, unless this is called again. Empty is never.
  void expire_after(std::optional<Clock::duration> length);

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& socket() { return socket_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

  /// Gives the system as much as it will take now, if there is no TLS. No write may be under way. If this is
  /// false, the same bytes must be the next to be written, and those that have gone will be passed over.
  bool write_at_once(std::string_view head, std::string_view body);

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    read(first_of<boost::asio::mutable_buffer, 1>(buffers)[0],
         std::make_unique<Completing<Handler>>(std::move(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    write(first_of<boost::asio::const_buffer, most_pieces>(buffers),
          std::make_unique<Completing<Handler>>(std::move(handler)));
  }

 private:
  static constexpr std::size_t most_pieces = 16;
  using Pieces = std::array<boost::asio::const_buffer, most_pieces>;

  struct Completion {
    virtual ~Completion() = default;
    virtual void complete(Error error, std::size_t bytes) = 0;
  };

  template <class Handler>
  struct Completing final : Completion {
    explicit Completing(Handler&& given) : handler(std::move(given)) {}
    void complete(Error error, std::size_t bytes) override { handler(error, bytes); }
    Handler handler;
  };

  /// Of those that are not empty.
  template <class Buffer, std::size_t count, class Buffers>
  static std::array<Buffer, count> first_of(const Buffers& buffers) {
    std::array<Buffer, count> first{};
    std::size_t taken = 0;  // NOLINTBEGIN(readability-qualified-auto): only some iterators are pointers
    const auto end = boost::asio::buffer_sequence_end(buffers);
    for (auto each = boost::asio::buffer_sequence_begin(buffers); each != end && taken < count; ++each) {
      if (const Buffer buffer(*each); buffer.size() != 0) first[taken++] = buffer;
    }
    return first;  // NOLINTEND(readability-qualified-auto)
  }

  void read(boost::asio::mutable_buffer buffer, std::unique_ptr<Completion> completion);
  void write(const Pieces& pieces, std::unique_ptr<Completion> completion);
  /// `host` is empty for a server.
  void shake_hands(const std::optional<Tls>& tls, const std::string& host, Done done);

  class Secured;

  Socket socket_;
  std::unique_ptr<Secured> secured_;
  boost::asio::steady_timer expiry_;
  std::shared_ptr<void> lease_;
  std::uint64_t bytes_read_ = 0;
  std::size_t written_ahead_ = 0;
};

/// A program that we start must not keep a port open once we have gone.
void keep_from_children(int descriptor);

}  // namespace troupe::net
