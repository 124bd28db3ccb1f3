#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace troupe::net {

/// When each revoked token would have expired, by its fingerprint.
using Revocations = std::map<std::string, Time, std::less<>>;

struct StoredWorld {
  std::vector<schema::Entity> entities;
  schema::EntityId next_id = 1;
};

/// All that outlives a node. Each call may block, and several threads may call at once. What a call has
/// stored survives a crash or a loss of power.
class Storage {
 public:
  virtual ~Storage() = default;

  /// Empty until the first commit.
  [[nodiscard]] virtual Result<std::optional<StoredWorld>> load() = 0;
  /// Stores all of them or none.
  [[nodiscard]] virtual Result<void> commit(const world::Changes& changes) = 0;

  /// Forgets those that have expired by `now`.
  [[nodiscard]] virtual Result<Revocations> revocations(Time now) = 0;
  [[nodiscard]] virtual Result<void> revoke(std::string_view fingerprint, Time expiry) = 0;

  /// Does nothing if it is there already.
  [[nodiscard]] virtual Result<void> put_asset(std::string_view hash, std::string_view bytes) = 0;
  [[nodiscard]] virtual Result<std::optional<std::string>> asset(std::string_view hash) = 0;
  /// Reads none of it.
  [[nodiscard]] virtual Result<std::optional<std::size_t>> asset_size(std::string_view hash) = 0;
};

/// Makes the file if it is absent, and keeps every other server out of it. ":memory:" is no file at all.
[[nodiscard]] Result<std::unique_ptr<Storage>> open_sqlite(const std::filesystem::path& path);

}  // namespace troupe::net
