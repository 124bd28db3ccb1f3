#include "net/http_server.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "support/http_client.hpp"
#include "support/support.hpp"

namespace troupe::net {
namespace {

using test::HttpReply;
using test::request;
using test::round_trip;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Http : public testing::Test {
 protected:
  ~Http() override {
    server.stop();
    thread.join();
  }

  static std::optional<Response> screen(const Request& asked) {
    if (asked.path == "/private") return plain_text(Status::forbidden, "no");
    return std::nullopt;
  }

  Response respond(const Request& asked) {
    if (asked.path == "/throw") throw std::runtime_error("a mishap");
    if (asked.path == "/wait") released.get_future().wait();
    if (asked.path == "/release") released.set_value();
    return {.body = fmt::format("{}|{}|{}|{}|{}", asked.method, asked.path, asked.parameter("q"),
                                asked.header("x-note").value_or(""), asked.body)};
  }

  std::promise<void> released;
  HttpServer server = test::must(HttpServer::listen_on_loopback(0));
  int port = server.port();
  std::thread thread{[this] {
    server.run({.screen = screen,
                .respond = [this](const Request& asked) { return respond(asked); },
                .headers = {{"X-Always", "yes"}},
                .most_body_bytes = 100});
  }};
};

TEST_F(Http, ARequestArrivesAsPlainValues) {
  const HttpReply reply =
      request(port, "PUT /a%20b+c?p&q=1+%2B%201", "X-NOTE: one\r\nx-note: two\r\n", "text");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.body, "PUT|/a b+c|1 + 1|one, two|text");
  EXPECT_EQ(reply.header("X-Always"), "yes");
}

TEST_F(Http, OneConnectionCarriesSeveralRequests) {
  EXPECT_THAT(
      round_trip(port, "GET /first HTTP/1.1\r\n\r\nGET /second HTTP/1.1\r\nConnection: close\r\n\r\n"),
      ContainsRegex("/first.*/second"));
}

TEST_F(Http, HeadGivesTheLengthAlone) {
  const HttpReply reply = request(port, "HEAD /", "");
  EXPECT_EQ(reply.header("Content-Length"), "8");
  EXPECT_EQ(reply.body, "");
}

TEST_F(Http, ARequestIsTurnedAwayBeforeItsBodyIsSent) {
  EXPECT_EQ(HttpReply(round_trip(port, "PUT /private HTTP/1.1\r\nContent-Length: 50\r\n\r\n")).status, 403);
}

TEST_F(Http, AClientThatAsksIsToldToGoOn) {
  EXPECT_THAT(
      round_trip(port,
                 "PUT / HTTP/1.1\r\nExpect: 100-continue\r\nConnection: close\r\nContent-Length: 1\r\n\r\nx"),
      StartsWith("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200"));
}

TEST_F(Http, LimitsAreKeptAndNamed) {
  EXPECT_EQ(request(port, "PUT /", "", std::string(100, 'x')).status, 200);
  const HttpReply large = request(port, "PUT /", "", std::string(1 << 20, 'x'));
  EXPECT_EQ(large.status, 413);
  EXPECT_THAT(large.body, HasSubstr("limit of 100 bytes"));
  const std::string chunked =
      "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nff\r\n" + std::string(255, 'x');
  EXPECT_EQ(HttpReply(round_trip(port, chunked)).status, 413);
  EXPECT_EQ(request(port, "GET /", "X-Note: " + std::string(50'000, 'x') + "\r\n").status, 431);
}

TEST_F(Http, ServingGoesOnAfterNonsenseAndAfterAnException) {
  EXPECT_EQ(HttpReply(round_trip(port, "\x01\x02 what\r\n\r\n")).status, 400);
  const HttpReply failed = request(port, "GET /throw", "");
  EXPECT_EQ(failed.status, 500);
  EXPECT_THAT(failed.body, HasSubstr("a mishap"));
  EXPECT_EQ(request(port, "GET /", "").status, 200);
}

TEST_F(Http, ASlowAnswerHoldsUpNoOther) {
  auto slow = std::async(std::launch::async, [&] { return request(port, "GET /wait", "").status; });
  EXPECT_EQ(request(port, "GET /release", "").status, 200);
  EXPECT_EQ(slow.get(), 200);
}

TEST_F(Http, APortInUseIsAnError) {
  EXPECT_THAT(test::error_of(HttpServer::listen_on_loopback(port)), HasSubstr("already in use"));
}

}  // namespace
}  // namespace troupe::net
