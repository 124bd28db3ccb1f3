#include "disk/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <set>
#include <utility>

#include "disk/system.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unreadable = "cannot be read";

tl::unexpected<Diagnostic> too_large(const fs::path& path, std::size_t max_bytes) {
  constexpr std::size_t mebibyte = 1 << 20;
  const bool whole = max_bytes > 0 && max_bytes % mebibyte == 0;
  return file_failure(path, fmt::format("is larger than the limit of {} {}",
                                        whole ? max_bytes / mebibyte : max_bytes, whole ? "MiB" : "bytes"));
}

Result<std::vector<fs::directory_entry>> sorted_entries(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
       next.increment(error)) {
    entries.push_back(*next);
  }
  if (error) return system_failure(folder, "cannot be read as a folder", error.value());
  std::sort(entries.begin(), entries.end());
  return entries;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file || ::fstat(file.number(), &status) != 0) return system_failure(path, unreadable, errno);
  if (S_ISDIR(status.st_mode)) return file_failure(path, "is a folder, not a file");
  const auto size =
      static_cast<std::size_t>(status.st_size);  // 0 for a pipe, so the limit is checked again below.
  if (size > max_bytes) return too_large(path, max_bytes);

  std::string bytes;
  bytes.reserve(size);
  std::array<char, 1 << 16> block;
  while (const ssize_t got = ::read(file.number(), block.data(), block.size())) {
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return system_failure(path, unreadable, errno);
    if (static_cast<std::size_t>(got) > max_bytes - bytes.size()) return too_large(path, max_bytes);
    bytes.append(block.data(), static_cast<std::size_t>(got));
  }
  return bytes;
}

Result<void> write_file(const fs::path& path, std::string_view bytes) {
  Result<PendingOutput> output = PendingOutput::open(path);
  if (!output) return failure(output.error());
  return output->write(bytes).and_then([&] { return output->commit(); });
}

Result<std::vector<fs::path>> list_files(const fs::path& folder, Report& report) {
  std::vector<fs::path> files;
  std::set<std::pair<dev_t, ino_t>> entered;
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path next = std::move(waiting.front());
    waiting.pop_front();
    struct stat status {};
    if (::stat(next.c_str(), &status) == 0 && !entered.emplace(status.st_dev, status.st_ino).second) continue;

    const auto entries = sorted_entries(next);
    if (!entries && next == folder) return failure(entries.error());
    if (!entries) {
      warn_of(report, entries.error(), "it is left out");
      continue;
    }
    for (const fs::directory_entry& entry : *entries) {
      std::error_code broken_link;
      if (entry.is_regular_file(broken_link)) files.push_back(entry.path());
      if (!entry.is_directory(broken_link)) continue;
      // Links wait until last, so that a folder is listed under its own name if it can be.
      waiting.insert(entry.is_symlink(broken_link) ? waiting.end() : waiting.begin(), entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace troupe
