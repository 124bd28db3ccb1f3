#pragma once

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "net/http_server.hpp"
#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {

/// An unlocked Vector's two web servers, on loopback. As on a robot, no reply tells of a clip that is
/// rejected or unknown.
class RobotWeb {
 public:
  using Files = std::map<std::string, std::string>;

  struct State {
    Files files;  ///< By their paths in the folder of resources.
    bool is_read_only = false;
    std::map<std::string, net::Status, std::less<>> refusals;  ///< By HTTP's method.
    bool knows_abort = true;
    /// "33 ms: nod 1" for each clip that it has started, with the time and the arguments, and "abort".
    std::vector<std::string> played;
    std::set<std::string> engine_clips;
    std::set<std::string> animation_clips;
  };

  explicit RobotWeb(std::function<Time()> clock = [] { return Time{}; })
      : clock_(std::move(clock)), engine_thread_(serve(engine_)), animation_thread_(serve(animation_)) {}

  ~RobotWeb() {
    engine_.stop();
    animation_.stop();
  }

  /// As `--on` takes them.
  [[nodiscard]] std::string ports() const { return fmt::format("{},{}", engine_.port(), animation_.port()); }

  [[nodiscard]] State state() {
    const std::scoped_lock lock(mutex_);
    return state_;
  }

  void change(const std::function<void(State&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(state_);
  }

 private:
  std::jthread serve(net::HttpServer& server) {
    const auto respond = [this, is_engine = &server == &engine_](const net::Request& request) {
      const std::scoped_lock lock(mutex_);
      constexpr std::string_view resources = "/resources/";
      if (request.method == "POST" && request.path == "/consolefunccall") return call(request, is_engine);
      if (is_engine || !request.path.starts_with(resources)) return net::Response{net::Status::not_found};
      return handle_file(request, request.path.substr(resources.size()));
    };
    return std::jthread([&server, respond] {
      server.run({.screen = [](const net::Request&) { return std::nullopt; },
                  .respond = respond,
                  .most_body_bytes = 1 << 26});
    });
  }

  net::Response handle_file(const net::Request& request, const std::string& path) {
    if (const auto refusal = state_.refusals.find(request.method); refusal != state_.refusals.end())
      return {refusal->second};
    if (request.method == "GET" && path.ends_with('/')) return {.body = page_of(path)};
    if (request.method != "PUT" && !state_.files.contains(path)) return {net::Status::not_found};
    if (request.method == "GET") return {.body = state_.files[path]};
    if (state_.is_read_only) return {net::Status::internal_error};
    state_.files[path] = request.body;
    if (request.method == "DELETE") state_.files.erase(path);
    return {};
  }

  std::string page_of(const std::string& folder) {
    std::string page = R"(<a href="?nd">Name</a> <a href="..">Parent directory</a>)";
    for (const auto& [path, bytes] : state_.files) {
      const std::size_t slash = path.find('/', folder.size());
      if (path.starts_with(folder))
        page +=
            fmt::format(R"(<a href="/resources/{}">x</a>)", path.substr(0, std::min(slash, path.size()) + 1));
    }
    return page;
  }

  net::Response call(const net::Request& request, bool is_engine) {
    const std::string_view function = request.parameter("func");
    std::string arguments(request.parameter("args"));
    std::replace(arguments.begin(), arguments.end(), '+', ' ');
    const std::string first = arguments.substr(0, arguments.find(' '));
    if (function == "AddAnimation") {
      load("assets/animations/" + first, is_engine ? state_.engine_clips : state_.animation_clips);
    } else if (function == (is_engine ? "PlayAnimationByName" : "PlayAnimation")) {
      if (state_.animation_clips.contains(first) && (!is_engine || state_.engine_clips.contains(first)))
        state_.played.push_back(
            fmt::format("{}: {}{}", to_string(clock_()), arguments, is_engine ? "" : " directly"));
    } else if (function == "AbortCurrentAnimation" && !is_engine && state_.knows_abort) {
      state_.played.emplace_back("abort");
    } else {
      return {net::Status::not_found};
    }
    return {};
  }

  void load(const std::string& path, std::set<std::string>& clips) {
    if (!state_.files.contains(path)) return;
    Report report;
    if (!check_for_target(state_.files[path], "vector", {}, report) || report.count(Severity::error) > 0)
      return;
    std::set<std::string> names;
    const Json file = must(parse_json(state_.files[path]));
    for (const JsonMember& member : *file.object()) names.insert(member.name);
    clips.insert(*names.begin());
  }

  std::function<Time()> clock_;
  std::mutex mutex_;
  State state_;
  net::HttpServer engine_ = must(net::HttpServer::listen_on_loopback(0));
  net::HttpServer animation_ = must(net::HttpServer::listen_on_loopback(0));
  std::jthread engine_thread_;
  std::jthread animation_thread_;
};

}  // namespace troupe::test
