#pragma once

#include <atomic>
#include <mutex>

#include "net/clock.hpp"
#include "net/node.hpp"
#include "net/token.hpp"
#include "worker.hpp"

namespace troupe::test {

/// What a test may do to a node's commits, and to its reading of assets.
struct Disk {
  std::mutex stall;
  std::atomic<bool> is_full = false;
  std::mutex stall_reads;
  std::atomic<int> reads = 0;
};

class StorageOn final : public net::Storage {
 public:
  StorageOn(Disk& disk, const std::filesystem::path& path)
      : disk_(disk), real_(must(net::open_sqlite(path))) {}

  Result<void> commit(const world::Changes& changes) override {
    const std::lock_guard turn(disk_.stall);
    return disk_.is_full ? failure("", "the disk is full") : real_->commit(changes);
  }
  Result<std::optional<net::StoredWorld>> load() override { return real_->load(); }
  Result<net::Revocations> revocations(Time now) override { return real_->revocations(now); }
  Result<void> revoke(std::string_view fingerprint, Time expiry) override {
    return real_->revoke(fingerprint, expiry);
  }
  Result<void> put_asset(std::string_view hash, std::string_view bytes) override {
    return real_->put_asset(hash, bytes);
  }
  Result<std::optional<std::string>> asset(std::string_view hash) override {
    ++disk_.reads;
    const std::lock_guard turn(disk_.stall_reads);
    return real_->asset(hash);
  }
  Result<std::optional<std::size_t>> asset_size(std::string_view hash) override {
    return real_->asset_size(hash);
  }

 private:
  Disk& disk_;
  std::unique_ptr<net::Storage> real_;
};

/// A node in this process. Change `options`, and then `start` it.
class Hosting : public testing::Test {
 protected:
  Hosting() {
    const std::vector<schema::Source> sources{{"note.schema", note_schema}};
    options.schema = std::make_shared<schema::Schema>(must(schema::compile_for_world(sources)));
    options.settings.tick = 10_ms;
    options.worker_types["admin"] = {.permissions = {.create = true, .remove = true, .query = true},
                                     .may_upload = true,
                                     .may_operate = true};
    options.worker_types["viewer"] = {};
  }
  ~Hosting() override { stop(); }

  /// The second time, it has the same port and database.
  void start() {
    net::HttpServer server = must(net::HttpServer::listen({.port = port, .tls = tls}));
    port = server.port();
    node_.emplace(must(
        net::Node::open(options, std::make_unique<StorageOn>(disk, folder / "world.db"), std::move(server))));
    thread_ = std::thread([this] { outcome = node_->run(); });
  }

  void stop() {
    if (!node_) return;
    node_->stop();
    thread_.join();
    node_.reset();
  }

  [[nodiscard]] std::string token(const std::string& type, const std::string& id = "",
                                  Time life = 3'600'000_ms) const {
    return net::sign_token({.type = type, .id = id, .expiry = net::system_time() + life}, options.secret);
  }

  [[nodiscard]] net::ClientOptions login(const std::string& its_token) const {
    return {.url = fmt::format("ws://127.0.0.1:{}", port), .token = its_token};
  }

  [[nodiscard]] Worker join(const std::string& type, const std::string& id = "") const {
    return Worker(login(token(type, id)));
  }

  [[nodiscard]] std::string refusal_of(const std::string& its_token) const {
    return error_of(net::Client::connect(login(its_token)));
  }

  [[nodiscard]] HttpReply operate(std::string_view line, std::string_view body = {}) const {
    return request(port, line, bearer(token("admin")), body);
  }

  [[nodiscard]] double metric(const std::string& name) const {
    const std::string text = request(port, "GET /metrics", "").body;
    const std::size_t found = text.find("\n" + name + " ");
    if (found == std::string::npos) throw std::runtime_error("there is no metric " + name);
    return std::stod(text.substr(found + name.size() + 2));
  }

  net::NodeOptions options{.name = "Yard", .secret = "a secret that is only for these tests"};
  std::optional<net::Tls> tls;
  TemporaryFolder folder;
  Disk disk;
  std::uint16_t port = 0;
  Result<void> outcome;

 private:
  std::optional<net::Node> node_;
  std::thread thread_;
};

}  // namespace troupe::test
