#pragma once

#include <map>
#include <set>
#include <string>

#include "base/files.hpp"
#include "studio/call.hpp"

namespace troupe::studio {

/// The files that the page has handed over, by their paths from the opened folder. The core cannot wait for a
/// file, so it notes each that it lacked; the page fetches those and calls again.
class Shelf final : public Files {
 public:
  explicit Shelf(Commands& commands);

  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
  /// It refers to this shelf.
  [[nodiscard]] FileReader reader_beside(const std::string& file) const override;

  /// These know the whole folder, fetched or not. The folder itself has an empty path.
  [[nodiscard]] Kind kind(const std::string& path) const override;
  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& folder,
                                                      Report& report) const override;
  [[nodiscard]] std::string folder_name(const std::string& folder) const override;
  [[nodiscard]] const std::set<std::string, paths::Order>& listed() const { return listed_; }

  /// Whether this call has lacked a file, and so will be made again. It should then change nothing.
  [[nodiscard]] bool is_wanting() const { return !wanted_.empty(); }

 private:
  std::map<std::string, Result<std::string>> files_;
  std::set<std::string, paths::Order> listed_;
  mutable std::set<std::string> wanted_;
};

}  // namespace troupe::studio
