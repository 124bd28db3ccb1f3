#pragma once

#include <set>
#include <string>

#include "base/files.hpp"

namespace troupe {

/// Files whose folders are known from a list of their paths. The top folder has an empty path.
class FileListing : public Files {
 public:
  [[nodiscard]] Kind kind(const std::string& path) const override;
  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& folder,
                                                      Report& report) const override;
  [[nodiscard]] std::string folder_name(const std::string& folder) const override;
  [[nodiscard]] const std::set<std::string, paths::Order>& listed() const { return listed_; }

 protected:
  std::set<std::string, paths::Order> listed_;
};

}  // namespace troupe
