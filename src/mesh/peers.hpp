#pragma once

#include <bit>
#include <list>

#include "mesh/letters.hpp"

namespace troupe::mesh {

inline constexpr std::size_t most_nodes = 64;
/// Each peer has one bit.
using PeerSet = std::uint64_t;

/// Carries packets to other nodes: in order from one to another, but any may be lost.
class Post {
 public:
  virtual ~Post() = default;
  virtual void send(NodeId to, std::string_view packet) = 0;
};

/// The link to another node. Its packets are numbered within a round. When either side finds one missing, it
/// starts the next round, in which both say everything again.
class Peer {
 public:
  /// Under half of a lease, so that what rests on a silent node is let go before another can take its place.
  static constexpr Time longest_silence = milliseconds(2000);

  Peer(NodeId its_id, PeerSet its_bit, Time now) : id(its_id), bit(its_bit), heard_at_(now) {}

  void post(const Letter& letter) { append(outgoing_, letter); }
  void post_encoded(std::string_view letters) { outgoing_ += letters; }
  [[nodiscard]] std::size_t unsent_bytes() const { return outgoing_.size(); }
  /// Sends what was posted, which will be taken in all at once. With nothing, it may show that it lives.
  void flush(Post& post, Time now);

  struct Heard {
    bool is_new_round = false;
    std::string letters;
  };
  Heard receive(std::string_view packet, Time now);
  /// For letters that make no sense.
  void start_round() { start_round(round_ + 1); }

  /// True just once for each silence.
  bool has_fallen_silent(Time now);
  [[nodiscard]] bool is_silent() const { return is_silent_; }
  /// It has not missed a heartbeat.
  [[nodiscard]] bool is_prompt(Time now) const;
  /// How long its last packet took.
  [[nodiscard]] Time lag() const { return lag_; }

  const NodeId id;
  const PeerSet bit;
  bool has_caught_up = false;  ///< It has sent this round's `CaughtUp`.

 private:
  void start_round(std::uint64_t round);

  std::uint64_t round_ = 1;
  std::uint64_t sent_ = 0;  // Packets in this round, as is the next.
  std::uint64_t received_ = 0;
  std::string outgoing_;
  std::string incoming_;
  Time sent_at_;
  Time heard_at_;
  Time lag_;
  bool is_silent_ = false;
};

/// The other nodes.
class Peers {
 public:
  /// Null if there is no room.
  Peer* add(NodeId id, Time now);
  void remove(const Peer& peer);

  [[nodiscard]] Peer* find(NodeId id);
  /// Null if it is silent too.
  [[nodiscard]] Peer* reachable(NodeId id);
  [[nodiscard]] PeerSet all() const { return all_; }

  void post(PeerSet to, const Letter& letter);

  auto begin() { return peers_.begin(); }
  auto end() { return peers_.end(); }
  [[nodiscard]] auto begin() const { return peers_.begin(); }
  [[nodiscard]] auto end() const { return peers_.end(); }

 private:
  std::list<Peer> peers_;
  std::array<Peer*, most_nodes> by_bit_{};
  PeerSet all_ = 0;
  std::string encoded_;
};

}  // namespace troupe::mesh
