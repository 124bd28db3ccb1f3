#pragma once

#include <filesystem>
#include <utility>

#include "base/files.hpp"

namespace troupe::cli {

/// The opened folder as the page's core sees it: paths start from it, and none leads out of it.
class FolderFiles final : public Files {
 public:
  explicit FolderFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Where a path leads on this machine. Nothing need be there.
  [[nodiscard]] Result<std::filesystem::path> resolve(const std::string& path) const;

  [[nodiscard]] Kind kind(const std::string& path) const override;
  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& folder,
                                                      Report& report) const override;
  [[nodiscard]] FileReader reader_beside(const std::string& file) const override;
  [[nodiscard]] std::string folder_name(const std::string& folder) const override;

 private:
  std::filesystem::path folder_;
};

}  // namespace troupe::cli
