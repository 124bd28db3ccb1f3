#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "troupe/base/file_reader.hpp"
#include "troupe/base/json.hpp"
#include "world/limits.hpp"
#include "world/world.hpp"

// docs/hosting.md has the meaning of each limit, as world.json sets it.

namespace troupe::net {

inline constexpr std::string_view guest_type = "guest";
inline constexpr std::string_view operator_type = "operator";

/// Of one worker.
struct ClientLimits {
  std::size_t messages_per_second = 50'000;
  std::size_t bytes_per_second = 16 << 20;
  std::size_t frame_bytes = limits::frame_bytes;
  std::size_t queue_bytes = 64 << 20;
  std::size_t hellos_per_minute = 600;
  world::Quotas quotas;
};

struct WorkerType {
  world::Permissions permissions;
  bool may_upload = false;
  bool may_operate = false;
  ClientLimits limits;
};

/// What a guest chose.
struct Guest {
  std::string name;  ///< 1 to 32 characters of UTF-8, none a control character.
  std::string avatar;
};

struct GuestPolicy {
  std::size_t most = 100;
  std::size_t most_per_address = 40;   ///< Of those who have no invitation.
  std::size_t logins_per_minute = 40;  ///< From one address.
  Time keep_out = milliseconds(600'000);
  world::Permissions permissions{.command_unread = false};
  ClientLimits limits{.messages_per_second = 300,
                      .bytes_per_second = 64 << 10,
                      .frame_bytes = troupe::limits::least_frame_bytes,
                      .queue_bytes = 8 << 20,
                      .hellos_per_minute = 20,
                      .quotas = {.component_bytes = 2 << 10, .commands = 16, .query_tests = 200'000}};
};

struct NodeLimits {
  std::size_t workers = 10'000;
  std::size_t connections_per_address = 4096;
  std::size_t requests_per_second = 1000;  ///< From one address.
  std::size_t asset_cache_bytes = 256 << 20;
  Time hello = milliseconds(10'000);
  Time lag = milliseconds(10'000);
  Time silence = milliseconds(30'000);
};

struct NodeOptions {
  std::string name;
  std::shared_ptr<const schema::Schema> schema;
  world::Settings settings;
  double shard_m = 128;  ///< The side of the squares that the nodes of a cluster share out.
  std::string secret;    ///< Signs tokens.
  std::map<std::string, WorkerType, std::less<>> worker_types;
  std::optional<GuestPolicy> guests;  ///< Unset keeps them out.
  NodeLimits limits;
  std::vector<std::string> proxies;  ///< Each is a `canonical_address`.

  /// What storage that has never held a world starts with.
  std::vector<schema::Entity> snapshot;
  /// Created at every start, so they should not be persistent. Their ids are 0.
  std::vector<schema::Entity> fixtures;
  /// Stored at every start, each under its `sha256_hex`.
  std::vector<std::string> assets;
  /// The members of /stage.json beside "name" and "guests".
  Json::Object stage;
  /// The built pages. It may be empty, and is called from several threads.
  FileReader pages;

  // These run on the world's thread, and each may be empty.

  /// The one entity of a guest, which the node removes when the guest leaves. It is also called as the token
  /// is asked for, so that a failure, such as an unknown avatar, refuses that.
  std::function<Result<schema::Entity>(const world::Login&, const Guest&)> guest_entity;
  /// A worker that this joins to the world has no connection, and what is sent to it is dropped.
  std::function<void(world::World&, Time now)> before_tick;
  /// Hears of faults that the node carries on from.
  std::function<void(const Diagnostic&)> warn;
};

}  // namespace troupe::net
