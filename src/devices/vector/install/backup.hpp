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
    /// If not, the destination could not be read, and any original is the user's copy.
    bool was_seen = true;
    /// The `version_of` all that installing has left there. Anything else is someone else's work.
    std::set<std::string> versions;
  };
  using Entries = std::map<std::string, Entry>;

  /// Empty if there is none yet.
  [[nodiscard]] static Result<Backup> open(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const Entries& entries() const { return entries_; }

  /// What undoing will go back to.
  struct Original {
    std::optional<std::string> bytes;  ///< A file that did not exist may have some, to compare with.
    bool existed = false;
    bool was_seen = true;
  };

  /// Any earlier original stays in the folder, under another name.
  [[nodiscard]] Result<void> keep(const std::string& path, const Original& original);

  /// That `clip` is putting `bytes` in a file whose original has been kept.
  [[nodiscard]] Result<void> record(const std::string& path, const std::string& clip, std::string_view bytes);

  [[nodiscard]] Result<std::string> original(const std::string& path) const;

  /// With its last clip, a file is forgotten, and with the last file the backup leaves no trace but
  /// the originals that were superseded.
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
