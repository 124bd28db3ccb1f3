#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "net/http.hpp"
#include "troupe/base/file_reader.hpp"

namespace troupe::net {

/// Several threads may call it at once.
class PageRoute {
 public:
  /// `read` is empty if the pages are not built.
  explicit PageRoute(FileReader read) : read_(std::move(read)) {}

  Response get(std::string_view path);

 private:
  /// Slow readers of a file hold one copy between them, however they spelt its path.
  std::shared_ptr<const std::string> shared(std::string bytes);

  FileReader read_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<const std::string>> being_sent_;
};

}  // namespace troupe::net
