#include "cluster/radio.hpp"

#include "base/wire.hpp"
#include "cluster/roll.hpp"
#include "net/clock.hpp"

namespace troupe::cluster {

Radio::Radio(std::unique_ptr<Broker> broker, const std::string& world_name)
    : broker_(std::move(broker)), prefix_("troupe." + world_name + ".") {
  subscription_ = listen(all, [this](const Message& message) {
    const std::lock_guard lock(mutex_);
    if (message.kind == Kind::beacon) beacons_[message.from] = net::Clock::now();
  });
}

void Radio::send(Kind kind, NodeId from, NodeId to, std::string_view bytes) {
  if (!broker_) return;
  std::string message(1, static_cast<char>(kind));
  wire::put_varint(message, from);
  message += bytes;
  broker_->publish(prefix_ + std::to_string(to), std::move(message));
}

Broker::Subscription Radio::listen(NodeId as, Listener listener) {
  if (!broker_) return nullptr;
  return broker_->subscribe(
      prefix_ + std::to_string(as), [listener = std::move(listener)](std::string_view bytes) {
        wire::Reader reader(bytes);
        Message message{static_cast<Kind>(reader.varint()), reader.varint(), std::string(reader.rest())};
        if (!reader.failed()) listener(std::move(message));
      });
}

std::set<NodeId> Radio::heard() {
  const net::Clock::time_point since = net::Clock::now() - net::duration_of(renewal_period * 3);
  const std::lock_guard lock(mutex_);
  std::erase_if(beacons_, [&](const auto& beacon) { return beacon.second < since; });
  std::set<NodeId> nodes;
  for (const auto& beacon : beacons_) nodes.insert(beacon.first);
  return nodes;
}

}  // namespace troupe::cluster
