#pragma once

#include <mutex>

#include "net/http.hpp"
#include "net/routes/asset_cache.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// Several threads may call it at once.
class AssetRoutes {
 public:
  AssetRoutes(Storage& storage, std::size_t cache_bytes) : storage_(storage), cache_(cache_bytes) {}

  /// The reply to a GET or a HEAD, if it needs no storage. It does not block.
  std::optional<Response> from_memory(std::string_view hash);
  Response head(std::string_view hash);
  Response get(std::string_view hash);
  Response put(std::string_view hash, std::string_view bytes);

 private:
  Storage& storage_;
  AssetCache cache_;
  std::mutex reading_;  // Those who ask together must not each read a copy.
};

/// Whether it has the form of an asset's name.
bool is_hash(std::string_view text);

}  // namespace troupe::net
