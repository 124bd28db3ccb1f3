#include "studio/command.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "desktop.hpp"
#include "studio/gate.hpp"
#include "studio/places.hpp"
#include "studio/routes.hpp"

namespace troupe::cli {
namespace {

/// A browser keeps unsaved edits by port, so a folder gets the same one each time if it can.
Result<net::HttpServer> listen_for(const Places& places, std::optional<int> asked) {
  if (asked) {
    auto server = net::HttpServer::listen_on_loopback(static_cast<std::uint16_t>(*asked));
    if (!server) server.error().remedy = "choose another, or leave out --port";
    return server;
  }
  constexpr std::uint64_t first_port = 20'000;  // The range lies below the ports that systems hand out.
  constexpr std::uint64_t port_count = 10'000;
  const auto usual = static_cast<std::uint16_t>(first_port + digest_of(places.folder.native()) % port_count);
  auto server = net::HttpServer::listen_on_loopback(usual);
  return server ? std::move(server) : net::HttpServer::listen_on_loopback(0);
}

}  // namespace

Exit open_studio(const StudioArguments& arguments) {
  const Result<Places> places = find_places(arguments.path);
  if (!places) return refuse(places.error(), "troupe");
  Result<net::HttpServer> server = listen_for(*places, arguments.port);
  if (!server) return refuse(server.error(), "troupe");

  const Gate gate(server->port());
  print(gate.url() + "\n");
  std::fflush(stdout);
  tell_summary(
      fmt::format("The studio is open on {}. Press Ctrl+C to stop it.", printable(places->folder.string())));
  if (!arguments.no_open) open_in_browser(gate.url(), places->door);
  // Ctrl+C must not leave a robot driving, so the playings get to end before the program does.
  Playings playings(server->loop(), places->folder);
  server->loop().post_on_interrupt([&] {
    playings.stop_all();
    server->stop();
  });
  server->run(studio_service(*places, gate, playings));
  return Exit::success;
}

}  // namespace troupe::cli
