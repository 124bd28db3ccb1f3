#include "studio/command.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/text.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "studio/gate.hpp"
#include "studio/places.hpp"
#include "studio/routes.hpp"
#include "studio/store.hpp"
#include "troupe/media/files.hpp"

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

/// Other users can read a program's arguments, so the browser gets the token from a file that they cannot.
bool write_door(const fs::path& door, const std::string& url) {
  std::error_code error;
  fs::create_directories(door.parent_path(), error);
  if (!error) fs::permissions(door.parent_path(), fs::perms::owner_all, error);
  return !error &&
         media::write_file(
             door, fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0;url={}">)", url));
}

/// Waits for the program that opens it, which may be the browser itself.
bool open_in_browser(std::string page) {
  const char* chosen = std::getenv("BROWSER");
  std::string program = chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open";
  const std::array<char*, 3> arguments{program.data(), page.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // Ctrl+C here must not end the browser.
  pid_t process = 0;
  const int error = posix_spawnp(&process, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  return error == 0 && ::waitpid(process, &status, 0) == process && status == 0;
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
  if (!arguments.no_open) {
    std::thread([door = places->door, url = gate.url()] {
      if (!write_door(door, url) || !open_in_browser(door))
        print_error("No browser could be started. Open the address above in yours.\n");
    }).detach();
  }
  server->run(studio_service(*places, gate));
  return Exit::success;
}

}  // namespace troupe::cli
