#include "net/http_server.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <algorithm>
#include <chrono>
#include <map>

#include "base/text.hpp"
#include "net/address.hpp"
#include "net/stream.hpp"

namespace troupe::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr std::uint32_t most_header_bytes = 32 << 10;
constexpr std::size_t read_bytes = 64 << 10;
constexpr std::size_t threads_per_lane = 4;
constexpr auto idle_timeout = 30s;
constexpr auto transfer_timeout = 5min;
constexpr auto lingering_timeout = 2s;

using Lanes = std::map<int, asio::thread_pool>;

Request request_of(const http::request_header<>& header) {
  const bool is_head = header.method() == http::verb::head;
  Request request = request_for(is_head ? "GET" : header.method_string(), header.target());
  request.is_head = is_head;
  for (const auto& field : header) {
    const auto [entry, is_new] = request.headers.try_emplace(lower_case(field.name_string()), field.value());
    if (!is_new) entry->second.append(", ").append(field.value());
  }
  return request;
}

Response respond_or_apologise(const Service& service, const Request& request) {
  try {
    return service.respond(request);
  } catch (const std::exception& error) {
    return plain_text(Status::internal_error, fmt::format("the server failed: {}", error.what()));
  }
}

/// Reads requests from one client and answers them in turn. It lives while an operation of its own is
/// pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(std::shared_ptr<Stream> stream, std::string peer, const Service& service, Lanes& lanes)
      : stream_(std::move(stream)), peer_(std::move(peer)), service_(service), lanes_(lanes) {}

  void read_header() {
    parser_.emplace();
    parser_->header_limit(most_header_bytes);
    parser_->body_limit(service_.most_body_bytes);
    stream_->expire_after(idle_timeout);
    http::async_read_header(*stream_, buffer_, *parser_, then(&Connection::screen));
  }

 private:
  using Step = void (Connection::*)();

  /// Goes on to `next` if the operation succeeded.
  std::function<void(error_code, std::size_t)> then(Step next) {
    return [self = shared_from_this(), next](error_code error, std::size_t /*bytes*/) {
      error ? self->give_up(error) : std::invoke(next, *self);
    };
  }

  void screen() {
    request_ = request_of(parser_->get());
    request_.peer = sender_of(request_, peer_, service_.proxies);
    if (std::optional<Response> refusal = service_.screen(request_)) return send(std::move(*refusal));
    if (service_.open_socket && request_.path == service_.socket_path) return upgrade();
    if (!parser_->is_done()) buffer_.reserve(read_bytes);
    stream_->expire_after(transfer_timeout);
    if (!equal_ignoring_case(request_.header("expect").value_or(""), "100-continue")) return read_body();
    static constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(*stream_, asio::buffer(go_on), then(&Connection::read_body));
  }

  void upgrade() {
    accept_web_socket(stream_, request_,
                      [&service = service_, peer = request_.peer](Result<std::shared_ptr<WebSocket>> socket) {
                        if (socket) service.open_socket(std::move(*socket), peer);
                      });
  }

  void read_body() { http::async_read(*stream_, buffer_, *parser_, then(&Connection::respond)); }

  void respond() {
    request_.body = std::move(parser_->get().body());
    const int lane = service_.lane_of ? service_.lane_of(request_) : 0;
    asio::thread_pool& threads = lanes_.try_emplace(lane, threads_per_lane).first->second;
    asio::post(threads, [self = shared_from_this(), executor = stream_->get_executor()]() mutable {
      Response response = respond_or_apologise(self->service_, std::exchange(self->request_, {}));
      asio::post(executor, [self = std::move(self), response = std::move(response)]() mutable {
        self->send(std::move(response));
      });
    });
  }

  void give_up(error_code error) {
    if (error == http::error::body_limit) {
      send(plain_text(Status::too_large, fmt::format("the request is larger than the limit of {} bytes",
                                                     service_.most_body_bytes)));
    } else if (error == http::error::header_limit) {
      send(plain_text(Status::headers_too_large, "the request's headers are too long"));
    } else if (error.category() == make_error_code(http::error::bad_method).category() &&
               error != http::error::end_of_stream) {
      send(plain_text(Status::bad_request, "this is not valid HTTP: " + error.message()));
    }
  }

  void send(Response response) {
    response.headers.insert(service_.headers.begin(), service_.headers.end());
    message_ = {};
    message_.result(static_cast<unsigned>(response.status));
    for (const auto& [name, value] : response.headers) message_.set(name, value);
    body_ =
        response.shared_body ? response.shared_body : std::make_shared<std::string>(std::move(response.body));
    message_.content_length(response.size_for_head.value_or(body_->size()));
    if (parser_->get().method() != http::verb::head) message_.body() = {body_->data(), body_->size()};
    message_.keep_alive(parser_->is_done() && parser_->keep_alive());
    stream_->expire_after(transfer_timeout);
    http::async_write(*stream_, message_, then(&Connection::finish));
  }

  void finish() {
    body_.reset();
    if (std::exchange(message_, {}).keep_alive()) return read_header();
    error_code ignored;
    stream_->socket().shutdown(tcp::socket::shutdown_send, ignored);
    stream_->expire_after(lingering_timeout);
    drain();
  }

  /// Closing on unread bytes would reset the connection, and the client might never see the response.
  void drain() {
    buffer_.clear();
    stream_->async_read_some(buffer_.prepare(read_bytes), then(&Connection::drain));
  }

  std::shared_ptr<Stream> stream_;
  std::string peer_;
  const Service& service_;
  Lanes& lanes_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  std::shared_ptr<const std::string> body_;
  http::response<http::span_body<const char>> message_;
};

}  // namespace

struct HttpServer::State {
  std::map<std::string, std::size_t> connections_from;  // Connections outlive all but this.
  EventLoop loop;
  Service service;
  std::optional<Tls> tls;
  Lanes lanes;
  asio::basic_socket_acceptor<tcp, Stream::executor_type> acceptor{loop.context()};

  void accept() {
    acceptor.async_accept([this](error_code error, Stream::Socket socket) {
      // Descriptors have run out, as a rule, and trying again at once would only spin.
      if (error) return loop.post_at(Clock::now() + 100ms, [this] { accept(); });
      const tcp::endpoint peer = socket.remote_endpoint(error);
      if (!error) admit(std::move(socket), canonical_address(peer.address().to_string()).value_or(""));
      accept();
    });
  }

  void admit(Stream::Socket socket, const std::string& peer) {
    const auto count = connections_from.try_emplace(counted_address(peer)).first;
    const bool is_proxy =
        std::find(service.proxies.begin(), service.proxies.end(), peer) != service.proxies.end();
    if (count->second >= service.most_connections_per_address && !is_proxy) return;
    ++count->second;
    const std::shared_ptr<void> lease(nullptr, [&all = connections_from, count](void* /*nothing*/) {
      if (--count->second == 0) all.erase(count);
    });
    auto stream = std::make_shared<Stream>(std::move(socket), lease);
    stream->expire_after(idle_timeout);
    stream->accept(tls, [this, stream, peer](const Result<void>& accepted) {
      if (accepted) std::make_shared<Connection>(stream, peer, service, lanes)->read_header();
    });
  }
};

Result<HttpServer> HttpServer::listen(const Listening& where) {
  error_code error;
  const auto address =
      asio::ip::make_address(where.address == "localhost" ? "127.0.0.1" : where.address, error);
  if (error) {
    return failure("", fmt::format("{} is not an IP address", in_quotes(where.address)),
                   "0.0.0.0 is all of this machine's");
  }
  auto state = std::make_unique<State>();
  state->tls = where.tls;
  try {
    state->acceptor = {state->loop.context(), tcp::endpoint(address, where.port)};
  } catch (const boost::system::system_error& refusal) {
    const bool is_elsewhere = refusal.code() == boost::system::errc::address_not_available;
    if (is_elsewhere) return failure("", where.address + " is not an address of this machine");
    return failure(
        "", fmt::format("port {} cannot be used: {}", where.port, lower_case(refusal.code().message())));
  }
  keep_from_children(state->acceptor.native_handle());
  return HttpServer(std::move(state));
}

Result<HttpServer> HttpServer::listen_on_loopback(std::uint16_t port) {
  return listen({.port = port});
}

HttpServer::HttpServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
HttpServer::HttpServer(HttpServer&& other) noexcept = default;
HttpServer& HttpServer::operator=(HttpServer&& other) noexcept = default;
HttpServer::~HttpServer() = default;

std::uint16_t HttpServer::port() const {
  return state_->acceptor.local_endpoint().port();
}

EventLoop& HttpServer::loop() {
  return state_->loop;
}

void HttpServer::run(Service service) {
  state_->service = std::move(service);
  state_->accept();
  state_->loop.run();
  for (auto& [number, threads] : state_->lanes) threads.join();
}

void HttpServer::stop() {
  state_->loop.stop();
}

}  // namespace troupe::net
