#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "net/http.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// Several threads may call it at once.
class AssetRoutes {
 public:
  explicit AssetRoutes(Storage& storage) : storage_(storage) {}

  Response get(std::string_view hash);
  Response put(std::string_view hash, std::string_view bytes);

 private:
  Storage& storage_;
  std::mutex mutex_;
  // However many download an asset, and however slowly, they share one copy.
  std::map<std::string, std::weak_ptr<const std::string>, std::less<>> being_sent_;
};

/// Whether it has the form of an asset's name.
bool is_hash(std::string_view text);

}  // namespace troupe::net
