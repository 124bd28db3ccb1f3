#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "devices/vector/install/destination.hpp"

namespace troupe::devices::vector {

/// What a destination's files were before any clip was installed, and which clips have changed each. Clips
/// may share a sprite or a group, and be undone in any order.
class Backup {
 public:
  struct Entry {
    std::set<std::string> clips;
    bool existed = false;
  };
  using Entries = std::map<std::string, Entry>;

  /// Empty if there is none yet.
  [[nodiscard]] static Result<Backup> open(const std::filesystem::path& folder);

  [[nodiscard]] const Entries& entries() const { return entries_; }

  /// `before` is kept only the first time. A file that did not exist may have one, to compare with.
  [[nodiscard]] Result<void> record(const std::string& path, const std::string& clip,
                                    const std::optional<std::string>& before, bool existed);

  [[nodiscard]] Result<std::string> original(const std::string& path) const;

  /// With its last clip, a file is forgotten, and with the last file the backup leaves no trace.
  [[nodiscard]] Result<void> forget(const std::string& path, const std::string& clip);

 private:
  explicit Backup(const std::filesystem::path& folder)
      : folder_(folder), files_(folder_destination(folder)) {}

  [[nodiscard]] Result<void> save();

  std::filesystem::path folder_;
  std::unique_ptr<Destination> files_;
  Entries entries_;
};

}  // namespace troupe::devices::vector
