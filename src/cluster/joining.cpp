#include <fmt/core.h>

#include <algorithm>

#include "cluster/membership.hpp"
#include "net/crypto.hpp"
#include "world/parts.hpp"

// How a node first gets into its cluster. Nothing else runs yet, so it may wait.

namespace troupe::cluster {
namespace {

using namespace std::chrono_literals;
using net::Clock;

constexpr auto founding_patience = 120s;  // Founding rewrites every entity's row.
/// Long enough for the leases of a cluster that has just been killed to run out.
constexpr auto longest_refusal = 8s;

/// A line for each thing that nodes must agree on: a digest, and its name. Each is keyed, so that it tells
/// nothing of the secret.
std::string fingerprint_of(const net::NodeOptions& options) {
  const world::Settings& settings = options.settings;
  std::string layers;
  for (const auto& [type, layer] : settings.layers) {
    layers += type;
    for (const world::GroundPoint& post : layer.posts) layers += fmt::format(" {} {} ", post.x, post.z);
  }
  const std::vector<std::pair<std::string_view, std::string>> terms{
      {"TROUPE_WORLD_SECRET", ""},
      {"version of Troupe", std::to_string(mesh::letters_version)},
      {"schemas", to_compact_text(schema::bundle_of(*options.schema))},
      {"shard_m", fmt::format("{}", options.shard_m)},
      {"cell_m", fmt::format("{}", settings.cell_m)},
      {"precision_m", fmt::format("{}", settings.precision_m)},
      {"tick_hz", std::to_string(settings.tick.us)},
      {"layers", layers}};
  std::string lines;
  for (const auto& [name, value] : terms)
    lines += fmt::format("{} {}\n", net::sha256_hex(net::hmac_sha256(options.secret, value)), name);
  return lines;
}

/// The name on the first line of `own` that the other fingerprint lacks.
std::string_view difference_of(std::string_view own, std::string_view other) {
  const auto at = static_cast<std::size_t>(
      std::mismatch(own.begin(), own.end() - 1, other.begin(), other.end()).first - own.begin());
  const std::size_t end = own.find('\n', at);
  const std::size_t start = own.find(' ', own.rfind('\n', end - 1) + 1) + 1;
  return own.substr(start, end - start);
}

class Joining {
 public:
  Joining(net::NodeState& node, const Options& options, net::Seed seed)
      : node_(node),
        options_(options),
        seed_(std::move(seed)),
        name_(postgres::name_of(options.database_url).value_or("")),
        database_(options.database_url, founding_patience) {}

  Result<Admission> run(std::unique_ptr<Broker> broker) {
    Result<Result<Admission>> outcome = postgres::attempt(name_, [&] { return join(std::move(broker)); });
    if (!outcome) return failure(outcome.error());
    return std::move(*outcome);
  }

 private:
  Result<Admission> join(std::unique_ptr<Broker> broker) {
    auto radio = std::make_unique<Radio>(std::move(broker), read_roll(database_).name);
    const Clock::time_point started_at = Clock::now();
    Clock::time_point leased_at = started_at;  // When a lease was last seen to have time left.
    for (Clock::time_point deadline = Clock::now() + longest_refusal;; std::this_thread::sleep_for(50ms)) {
      const Roll roll = read_time_and_roll();
      if (!roll.has_lapsed()) leased_at = Clock::now();
      const bool is_unattended = roll.nodes.empty() || Clock::now() - leased_at > grace;
      const bool seems_dead = roll.has_lapsed() && roll.count_of(radio->heard()) == 0;
      if (seems_dead) deadline = Clock::now() + longest_refusal;
      Result<std::optional<Enrolment>> enrolment;
      if (seems_dead && is_unattended) {
        enrolment = try_to_found();
      } else if (is_unattended || roll.most_heard()) {
        enrolment = try_to_enrol(roll, *radio);
      }
      if (!enrolment) return failure(enrolment.error());
      if (*enrolment) return Admission{std::move(radio), fingerprint_, **enrolment};
      const bool is_misfit =
          roll.fingerprint != fingerprint_ && roll.count_of(radio->heard()) > 0 && roll.most_heard();
      if (Clock::now() - started_at > 2s) tell_of_wait();
      if (is_misfit || Clock::now() > deadline) return failure(refusal_by(roll, *radio));
    }
  }

  void tell_of_wait() {
    if (std::exchange(has_waited_, true) || !node_.options.warn) return;
    node_.options.warn({.severity = Severity::note,
                        .cause = "waiting for the database's other nodes to answer, or their leases to end"});
  }

  Roll read_time_and_roll() {
    const Clock::time_point asked_at = Clock::now();
    Roll roll = read_roll(database_);
    node_.clock.advance(roll.time - node_.clock.at(asked_at + (Clock::now() - asked_at) / 2));
    return roll;
  }

  /// The world is loaded whole just this once, to check it against the schemas and to give ids to the seed.
  Result<std::optional<Enrolment>> try_to_found() {
    Result<void> filled;
    postgres::Connection other(options_.database_url, founding_patience);
    const std::optional<Enrolment> enrolment = found(database_, other, fingerprint_, options_.url, [&] {
      world::World world(node_.options.schema, node_.options.settings);
      world.parts().ledger.keep_fleeting();
      filled = found_world(world, node_.options, std::move(seed_), node_.storage);
      return filled.has_value();
    });
    return filled.map([&] { return enrolment; });
  }

  Result<std::optional<Enrolment>> try_to_enrol(const Roll& roll, Radio& radio) {
    if (!roll.admits_hearer_of(radio.heard()) || roll.fingerprint != fingerprint_) return std::nullopt;
    return store_assets(seed_.assets, node_.storage).map([&] {
      return enrol(database_, fingerprint_, options_.url);
    });
  }

  [[nodiscard]] Diagnostic refusal_by(const Roll& roll, const Radio& radio) const {
    if (!radio.has_broker()) {
      return {.file = name_,
              .cause = "another server is using this database",
              .remedy = "stop it, or give every node the same NATS"};
    }
    if (roll.fingerprint != fingerprint_) {
      return {.file = name_,
              .cause = fmt::format("its other nodes differ from this one in their {}",
                                   difference_of(fingerprint_, roll.fingerprint)),
              .remedy = "give all the same, or stop them all first"};
    }
    if (roll.nodes.size() >= mesh::most_nodes)
      return {.file = name_, .cause = fmt::format("it has {} nodes, which is the limit", roll.nodes.size())};
    return {.file = name_,
            .cause = "its other nodes cannot be heard",
            .remedy = "give all the same NATS, and a user that may use the subjects troupe.>"};
  }

  net::NodeState& node_;
  const Options& options_;
  net::Seed seed_;
  std::string name_;
  std::string fingerprint_ = fingerprint_of(node_.options);
  postgres::Connection database_;
  bool has_waited_ = false;
};

}  // namespace

Result<net::Node> open_node(net::NodeOptions node, const Options& options, net::HttpServer server) {
  Result<std::unique_ptr<net::Storage>> storage = open_postgres(options.database_url, node.shard_m);
  if (!storage) return failure(storage.error());
  Result<std::unique_ptr<Broker>> broker =
      options.nats_urls.empty() ? nullptr : Broker::connect(options.nats_urls, options.nats_ca_file);
  if (!broker) return failure(broker.error());
  const auto join = [&](net::NodeState& state, net::Seed seed) -> Result<std::unique_ptr<net::Keeper>> {
    Result<Admission> admission = Joining(state, options, std::move(seed)).run(std::move(*broker));
    if (!admission) return failure(admission.error());
    return std::make_unique<Membership>(state, options, std::move(*admission));
  };
  return net::Node::open(std::move(node), std::move(*storage), std::move(server), join);
}

}  // namespace troupe::cluster
