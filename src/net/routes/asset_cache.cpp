#include "net/routes/asset_cache.hpp"

namespace troupe::net {

AssetCache::Bytes AssetCache::find(std::string_view hash) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(hash);
  Bytes bytes = found != entries_.end() ? found->second.bytes.lock() : nullptr;
  if (bytes) keep(found->second, bytes);
  return bytes;
}

AssetCache::Bytes AssetCache::add(std::string_view hash, std::string bytes) {
  Bytes shared = std::make_shared<const std::string>(std::move(bytes));
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const auto& entry) { return entry.second.bytes.expired(); });
  keep(entries_[std::string(hash)] = {shared}, shared);
  return shared;
}

void AssetCache::keep(Entry& entry, const Bytes& bytes) {
  if (bytes->size() > most_bytes_) return;
  if (kept_.erase(entry.last_use) == 0) kept_bytes_ += bytes->size();
  entry.last_use = ++uses_;
  kept_[entry.last_use] = bytes;
  while (kept_bytes_ > most_bytes_) kept_bytes_ -= kept_.extract(kept_.begin()).mapped()->size();
}

}  // namespace troupe::net
