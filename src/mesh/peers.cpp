#include "mesh/peers.hpp"

#include <algorithm>
#include <utility>

namespace troupe::mesh {
namespace {

constexpr Time heartbeat = milliseconds(200);
constexpr std::size_t most_packet_bytes = 512 << 10;  // Half of what a broker takes by default.

}  // namespace

void Peer::flush(Post& post, Time now) {
  if (outgoing_.empty() && now - sent_at_ < heartbeat) return;
  sent_at_ = now;
  std::string_view rest = outgoing_;
  do {
    const std::string_view part = rest.substr(0, most_packet_bytes);
    rest.remove_prefix(part.size());
    std::string packet;
    for (const std::uint64_t number : {round_, sent_++, std::uint64_t(now.us), std::uint64_t(rest.size())})
      wire::put_varint(packet, number);
    post.send(id, packet.append(part));
  } while (!rest.empty());
  outgoing_.clear();
}

void Peer::start_round(std::uint64_t round) {
  round_ = round;
  sent_ = received_ = 0;
  outgoing_.clear();
  incoming_.clear();
  has_caught_up = false;
}

Peer::Heard Peer::receive(std::string_view packet, Time now) {
  wire::Reader reader(packet);
  const std::uint64_t round = reader.varint();
  const std::uint64_t number = reader.varint();
  const Time sent_at{static_cast<std::int64_t>(reader.varint() & Time::endless().us)};
  const bool is_last = reader.varint() == 0;
  if (reader.failed()) return {};
  heard_at_ = now;
  lag_ = std::max(now - sent_at, Time{});

  // What rested on it was let go during a silence, so that counts as a loss too.
  const bool is_amiss = round >= round_ && number != (round > round_ ? 0 : received_);
  if (std::exchange(is_silent_, false) || is_amiss) {
    start_round(std::max(round_, round) + 1);
    return {true};
  }
  if (round < round_) return {};
  Heard heard{round > round_};
  if (heard.is_new_round) start_round(round);
  ++received_;
  incoming_ += reader.rest();
  if (is_last) heard.letters = std::exchange(incoming_, {});
  return heard;
}

bool Peer::is_prompt(Time now) const {
  return now - heard_at_ < heartbeat * 2;
}

bool Peer::has_fallen_silent(Time now) {
  return now - heard_at_ > longest_silence && !std::exchange(is_silent_, true);
}

Peer* Peers::add(NodeId id, Time now) {
  const auto index = static_cast<std::size_t>(std::countr_one(all_));
  if (index == most_nodes) return nullptr;
  by_bit_[index] = &peers_.emplace_back(id, PeerSet{1} << index, now);
  all_ |= by_bit_[index]->bit;
  return by_bit_[index];
}

void Peers::remove(const Peer& peer) {
  all_ &= ~peer.bit;
  peers_.erase(std::find_if(begin(), end(), [&](const Peer& each) { return &each == &peer; }));
}

Peer* Peers::find(NodeId id) {
  const auto found = std::find_if(begin(), end(), [&](const Peer& peer) { return peer.id == id; });
  return found != end() ? &*found : nullptr;
}

Peer* Peers::reachable(NodeId id) {
  Peer* peer = find(id);
  return peer != nullptr && !peer->is_silent() ? peer : nullptr;
}

void Peers::post(PeerSet to, const Letter& letter) {
  if (to == 0) return;
  encoded_.clear();
  append(encoded_, letter);
  for (to &= all_; to != 0; to &= to - 1) by_bit_[std::countr_zero(to)]->post_encoded(encoded_);
}

}  // namespace troupe::mesh
