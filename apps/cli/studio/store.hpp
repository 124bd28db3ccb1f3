#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "net/http.hpp"

namespace troupe::cli {

/// The files under one folder, over HTTP. No path or link leads out of it. A file's ETag is its content's
/// version.
class Store {
 public:
  explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// `{"files": [{"path", "bytes"}], "complete"}`, shallowest first. Hidden names are left out.
  [[nodiscard]] net::Response list() const;

  [[nodiscard]] net::Response read(std::string_view path) const;

  /// Replaces the file whole or not at all.
  [[nodiscard]] net::Response write(std::string_view path, std::string_view bytes) const;

  /// The same, if the file is as the request's If-Match or If-None-Match says. One of them is required.
  [[nodiscard]] net::Response write_if_unchanged(std::string_view path, const net::Request& request);

  [[nodiscard]] net::Response remove(std::string_view path) const;

 private:
  std::filesystem::path folder_;
  std::mutex writing_;  // Of two saves from one version, only the first may succeed.
};

}  // namespace troupe::cli
