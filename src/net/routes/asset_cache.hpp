#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace troupe::net {

/// The assets that were used last, and those that are being sent: however many download one, and however
/// slowly, they share one copy. Several threads may call it at once, and none waits long.
class AssetCache {
 public:
  using Bytes = std::shared_ptr<const std::string>;

  explicit AssetCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Null if it is not in memory.
  [[nodiscard]] Bytes find(std::string_view hash);
  /// For one that `find` did not give.
  Bytes add(std::string_view hash, std::string bytes);

 private:
  struct Entry {
    std::weak_ptr<const std::string> bytes;
    std::uint64_t last_use = 0;
  };

  void keep(Entry& entry, const Bytes& bytes);

  std::size_t most_bytes_;
  std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::uint64_t, Bytes> kept_;  // By last use.
  std::size_t kept_bytes_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace troupe::net
