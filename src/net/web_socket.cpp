#include "net/web_socket.hpp"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <list>

#include "base/text.hpp"
#include "net/stream.hpp"

namespace troupe::net {

// Beast finds these two by their arguments. TLS needs no farewell of its own, since WebSocket has had one.

void beast_close_socket(Stream& stream) {
  Stream::Error ignored;
  stream.socket().close(ignored);
}

template <class Handler>
void async_teardown(boost::beast::role_type role, Stream& stream, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, stream.socket(), std::forward<Handler>(handler));
}

namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using Error = Stream::Error;
using namespace std::chrono_literals;

constexpr auto opening_timeout = 10s;
constexpr auto closing_timeout = 10s;
constexpr std::size_t most_idle_bytes = 16 << 10;  // That a buffer keeps for its next use.

class BeastSocket final : public WebSocket, public std::enable_shared_from_this<BeastSocket> {
 public:
  explicit BeastSocket(std::shared_ptr<Stream> stream) : stream_(std::move(stream)), socket_(*stream_) {
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(0);  // Beast would close at once, and our own reason could not be sent.
    stream_->expire_after(opening_timeout);
  }

  void accept(const Request& request, Opened opened) {
    websocket::request_type upgrade(http::verb::get, "/", 11);
    for (const auto& [name, value] : request.headers) upgrade.set(name, value);
    is_server_ = true;
    socket_.control_callback([this](websocket::frame_type kind, auto /*payload*/) {
      if (kind != websocket::frame_type::pong) may_owe_answer_ = true;
    });
    socket_.async_accept(upgrade, tell(std::move(opened)));
  }

  void connect(const SocketAddress& address, const Opened& opened) {
    stream_->connect(address.host, address.port, address.tls,
                     [self = shared_from_this(), address, opened](const Result<void>& connected) {
                       if (!connected) return opened(failure(connected.error()));
                       self->socket_.async_handshake(authority_of(address.host, address.port), address.target,
                                                     self->tell(opened));
                     });
  }

  void receive(std::size_t most_bytes, Receiver receiver) override {
    received_.clear();
    if (received_.capacity() > most_idle_bytes) received_.shrink_to_fit();
    read_on(most_bytes, std::move(receiver));
  }

  void send(std::string_view frame) override {
    if (is_closing_ || (!is_writing_ && write_directly(frame))) return;
    queued_bytes_ += frame.size();
    if (is_writing_) return waiting_.push_back({std::string(frame), Clock::now()});
    writing_.bytes.assign(frame);
    writing_.since = Clock::now();
    write();
  }

  void drop_queue() override {
    waiting_.clear();
    queued_bytes_ = is_writing_ ? writing_.bytes.size() : 0;
  }

  void close() override {
    if (std::exchange(is_closing_, true)) return;
    stream_->expire_after(closing_timeout);
    if (!is_writing_) say_farewell();
  }

  [[nodiscard]] std::size_t queued_bytes() const override { return queued_bytes_; }
  [[nodiscard]] Clock::duration lag(Clock::time_point now) const override {
    return is_writing_ ? now - writing_.since : Clock::duration{};
  }
  [[nodiscard]] std::uint64_t bytes_read() const override { return stream_->bytes_read(); }

 private:
  struct Queued {
    std::string bytes;
    Clock::time_point since;
  };

  std::function<void(Error)> tell(Opened opened) {
    return [self = shared_from_this(), opened = std::move(opened)](Error error) {
      if (error) return opened(failure("", "it opens no WebSocket: " + lower_case(error.message())));
      self->stream_->expire_after({});
      opened(self);
    };
  }

  void read_on(std::size_t most_bytes, Receiver receiver) {
    socket_.async_read_some(received_, most_bytes + 1 - received_.size(),
                            [self = shared_from_this(), most_bytes, receiver = std::move(receiver)](
                                Error error, std::size_t /*bytes*/) mutable {
                              error ? receiver(Arrival::closed, {})
                                    : self->take(most_bytes, std::move(receiver));
                            });
  }

  void take(std::size_t most_bytes, Receiver receiver) {
    may_owe_answer_ = false;
    if (socket_.got_text()) return receiver(Arrival::text, {});
    if (received_.size() > most_bytes) return receiver(Arrival::too_large, {});
    if (!socket_.is_message_done()) return read_on(most_bytes, std::move(receiver));
    receiver(Arrival::frame, {static_cast<const char*>(received_.data().data()), received_.size()});
  }

  /// Nearly every frame is small and goes at once. That spares it Beast's allocations and a turn of the loop.
  bool write_directly(std::string_view frame) {
    constexpr std::size_t two_byte_length = 126;
    constexpr char whole_and_binary = '\x82';
    if (!is_server_ || may_owe_answer_ || frame.size() > UINT16_MAX || !socket_.is_open()) return false;
    const std::array head{whole_and_binary, static_cast<char>(std::min(frame.size(), two_byte_length)),
                          static_cast<char>(frame.size() >> 8), static_cast<char>(frame.size())};
    return stream_->write_at_once({head.data(), frame.size() < two_byte_length ? 2 : head.size()}, frame);
  }

  void write() {
    is_writing_ = true;
    socket_.async_write(
        boost::asio::buffer(writing_.bytes),
        [self = shared_from_this()](Error error, std::size_t /*bytes*/) { self->wrote(error); });
  }

  void wrote(Error error) {
    is_writing_ = false;
    queued_bytes_ -= writing_.bytes.size();
    if (error) {  // A reader will find the same.
      is_closing_ = true;
      return drop_queue();
    }
    if (!waiting_.empty()) {
      writing_ = std::move(waiting_.front());
      waiting_.pop_front();
      return write();
    }
    if (writing_.bytes.capacity() > most_idle_bytes) std::string().swap(writing_.bytes);
    if (is_closing_) say_farewell();
  }

  void say_farewell() {
    socket_.async_close(websocket::close_code::normal, [self = shared_from_this()](Error /*error*/) {});
  }

  std::shared_ptr<Stream> stream_;
  websocket::stream<Stream&, false> socket_;
  boost::beast::flat_buffer received_;
  Queued writing_;
  std::list<Queued> waiting_;
  std::size_t queued_bytes_ = 0;
  bool is_server_ = false;  // A client must mask its frames.
  // From a ping or a close until its read ends, Beast may be about to write. So it may after a frame that
  // breaks the protocol, but then only the manner of the connection's end is at stake.
  bool may_owe_answer_ = false;
  bool is_writing_ = false;
  bool is_closing_ = false;
};

}  // namespace

void accept_web_socket(std::shared_ptr<Stream> stream, const Request& request, Opened opened) {
  std::make_shared<BeastSocket>(std::move(stream))->accept(request, std::move(opened));
}

void connect_web_socket(EventLoop& loop, const SocketAddress& address, const Opened& opened) {
  std::make_shared<BeastSocket>(std::make_shared<Stream>(Stream::Socket(loop.context())))
      ->connect(address, opened);
}

}  // namespace troupe::net
