#pragma once

#include <map>
#include <set>
#include <string>

#include "base/file_listing.hpp"
#include "calls/call.hpp"

namespace troupe::studio {

/// The files that the page has handed over, by their paths from the opened folder. The core cannot wait for a
/// file, so it notes each that it lacked; the page fetches those and calls again. The whole folder is listed,
/// fetched or not.
class Shelf final : public FileListing {
 public:
  explicit Shelf(Commands& commands);

  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
  /// It refers to this shelf.

  /// Whether this call has lacked a file, and so will be made again. It should then change nothing.
  [[nodiscard]] bool is_wanting() const { return !wanted_.empty(); }

 private:
  std::map<std::string, Result<std::string>> files_;
  mutable std::set<std::string> wanted_;
};

}  // namespace troupe::studio
