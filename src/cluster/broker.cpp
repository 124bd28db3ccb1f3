#include "cluster/broker.hpp"

#include <fmt/format.h>
#include <nats/nats.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include "base/text.hpp"
#include "net/event_loop.hpp"

namespace troupe::cluster {
namespace {

constexpr std::size_t most_unsent_bytes = 64 << 20;

/// The library may call on it until it says that it has finished.
struct Ear {
  std::mutex mutex;
  Broker::Listener listener;
};

class NatsBroker final : public Broker {
 public:
  explicit NatsBroker(natsConnection* connection) : connection_(connection) {}
  NatsBroker(const NatsBroker&) = delete;
  NatsBroker& operator=(const NatsBroker&) = delete;

  ~NatsBroker() override {
    sender_.stop();
    thread_.join();
    natsConnection_Destroy(connection_);
  }

  void publish(std::string subject, std::string message) override {
    if (unsent_bytes_ > most_unsent_bytes) return;
    unsent_bytes_ += message.size();
    sender_.post([this, subject = std::move(subject), message = std::move(message)] {
      // The library would keep it for later, when it is of no more use.
      if (natsConnection_Status(connection_) == NATS_CONN_STATUS_CONNECTED)
        natsConnection_Publish(connection_, subject.c_str(), message.data(),
                               static_cast<int>(message.size()));
      unsent_bytes_ -= message.size();
    });
  }

  Subscription subscribe(const std::string& subject, Listener listener) override {
    const auto ear = std::make_shared<Ear>();
    ear->listener = std::move(listener);
    const auto handle = std::make_shared<natsSubscription*>(nullptr);
    sender_.post([this, subject, ear, handle] { *handle = start_listening(subject, ear); });
    return {ear.get(), [this, ear, handle](void* /*ear*/) {
              const std::lock_guard lock(ear->mutex);
              ear->listener = nullptr;
              sender_.post([handle] { natsSubscription_Destroy(*handle); });
            }};
  }

 private:
  natsSubscription* start_listening(const std::string& subject, const std::shared_ptr<Ear>& ear) {
    using Held = std::shared_ptr<Ear>;
    const auto hear = [](natsConnection* /*from*/, natsSubscription* /*on*/, natsMsg* message, void* held) {
      Ear& its_ear = **static_cast<Held*>(held);
      if (const std::lock_guard lock(its_ear.mutex); its_ear.listener)
        its_ear.listener(
            {natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))});
      natsMsg_Destroy(message);
    };
    auto held = std::make_unique<Held>(ear);
    natsSubscription* subscription = nullptr;
    if (natsConnection_Subscribe(&subscription, connection_, subject.c_str(), hear, held.get()) != NATS_OK)
      return nullptr;
    natsSubscription_SetOnCompleteCB(
        subscription, [](void* done) { delete static_cast<Held*>(done); }, held.release());
    return subscription;
  }

  natsConnection* connection_;
  std::atomic<std::size_t> unsent_bytes_ = 0;
  net::EventLoop sender_;  // The library's calls wait while the socket is full.
  std::thread thread_{[this] { sender_.run(); }};
};

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == ',') parts.emplace_back();
    if (letter != ',' && letter != ' ') parts.back() += letter;
  }
  std::erase(parts, "");
  return parts;
}

natsStatus configure(natsOptions* options, const std::vector<std::string>& urls, const std::string& ca_file) {
  natsOptions_SetName(options, "troupe");
  natsOptions_SetSendAsap(options, true);
  // Times are in milliseconds. A dead link is noticed in three seconds, and tried again for ever.
  natsOptions_SetTimeout(options, 2000);
  natsOptions_SetWriteDeadline(options, 3000);
  natsOptions_SetPingInterval(options, 1000);
  natsOptions_SetMaxPingsOut(options, 2);
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, 200);
  natsOptions_SetReconnectJitter(options, 100, 100);
  // What is dropped is noticed by its number, so the library need not print it.
  natsOptions_SetErrorHandler(
      options,
      [](natsConnection* /*from*/, natsSubscription* /*on*/, natsStatus /*why*/, void* /*context*/) {},
      nullptr);
  if (const char* user = std::getenv("NATS_USER"))
    natsOptions_SetUserInfo(options, user, std::getenv("NATS_PASSWORD"));

  std::vector<const char*> servers;
  servers.reserve(urls.size());
  bool is_secure = !ca_file.empty();
  for (const std::string& url : urls) {
    servers.push_back(url.c_str());
    is_secure = is_secure || lower_case(url).starts_with("tls:");
  }
  natsStatus status = natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size()));
  if (status == NATS_OK && is_secure) status = natsOptions_SetSecure(options, true);
  if (status == NATS_OK && !ca_file.empty())
    status = natsOptions_LoadCATrustedCertificates(options, ca_file.c_str());
  return status;
}

/// The library's own text may quote a URL, with its password.
Diagnostic fault_of(natsStatus status, const std::vector<std::string>& urls) {
  std::vector<std::string_view> hosts;
  hosts.reserve(urls.size());
  for (const std::string_view url : urls)
    hosts.push_back(url.substr(url.find_last_of("@/", url.size() - 2) + 1));
  Diagnostic fault{.file = fmt::format("NATS at {}", fmt::join(hosts, ", ")),
                   .cause = lower_case(natsStatus_GetText(status))};
  if (status == NATS_CONNECTION_AUTH_FAILED)
    fault.remedy = "put the right user and password in its URL, or in NATS_USER and NATS_PASSWORD";
  if (status == NATS_SSL_ERROR)
    fault.remedy = "its certificate must be for that host, and signed by an authority that is trusted";
  return fault;
}

}  // namespace

Result<std::unique_ptr<Broker>> Broker::connect(const std::string& urls, const std::string& ca_file) {
  const std::vector<std::string> each = split_at_commas(urls);
  // That is what follows a comma in a password.
  const auto is_tail = [](const std::string& url) { return url.find('@') < url.find("://"); };
  if (each.empty() || std::any_of(each.begin() + 1, each.end(), is_tail)) {
    return failure("", "the URL for NATS is not valid",
                   "write one such as nats://host:4222, with any odd password in NATS_PASSWORD");
  }
  natsOptions* options = nullptr;
  natsConnection* connection = nullptr;
  natsStatus status = natsOptions_Create(&options);
  if (status == NATS_OK) status = configure(options, each, ca_file);
  if (status == NATS_OK) status = natsConnection_Connect(&connection, options);
  natsOptions_Destroy(options);
  if (status != NATS_OK) return failure(fault_of(status, each));
  return std::make_unique<NatsBroker>(connection);
}

}  // namespace troupe::cluster
