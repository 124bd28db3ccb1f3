#pragma once

#include <string>
#include <vector>

#include "devices/vector/install/backup.hpp"
#include "devices/vector/install/groups.hpp"
#include "devices/vector/install/parcel.hpp"

namespace troupe::devices::vector {

/// Puts one clip's files in a destination, or takes them out. No file is changed before it is backed up, so
/// whatever happens part-way can be undone.
class Installer {
 public:
  struct Change {
    std::string path;
    bool is_removal = false;
  };

  /// It refers to `destination` and `report`.
  Installer(std::string clip, Destination& destination, Backup backup, Report& report)
      : clip_(std::move(clip)), destination_(destination), backup_(std::move(backup)), report_(report) {}

  [[nodiscard]] Result<void> add(const ParcelFile& file);
  [[nodiscard]] Result<void> join(const GroupFile& group);

  /// Fails if the clip is not installed. What other clips still need stays, and so, with a warning, does
  /// a file that someone else has changed or that could not be backed up.
  [[nodiscard]] Result<void> undo();

  /// So far. A file that was right already is not among them.
  [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }

 private:
  [[nodiscard]] Result<void> replace(const ParcelFile& file, const std::optional<std::string>& before);
  void warn_of_sharers(const std::string& path);
  [[nodiscard]] bool is_ours(const std::string& path, const std::string& bytes) const;
  [[nodiscard]] Result<std::string> group_as_installed(const std::string& path) const;
  [[nodiscard]] bool leave_unread(const std::string& path);
  // Each is false if the file has to stay as it is.
  [[nodiscard]] Result<bool> leave_group(const std::string& path);
  [[nodiscard]] Result<bool> take_back(const std::string& path);
  [[nodiscard]] Result<bool> restore(const std::string& path);
  [[nodiscard]] Result<bool> write(const std::string& path, const std::string& bytes);

  std::string clip_;
  Destination& destination_;
  Backup backup_;
  Report& report_;
  std::vector<Change> changes_;
};

}  // namespace troupe::devices::vector
