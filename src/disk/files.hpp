#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/file_reader.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {

/// The whole of a file or pipe. A file over `max_bytes` is refused before any of it is read.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t max_bytes = limits::file_bytes);

/// Reads regular files in `folder` and below, of up to `limits::avatar_bytes`. No path or link leads it
/// elsewhere. A name that matches no file exactly may differ in letter case.
[[nodiscard]] FileReader reader_within(const std::filesystem::path& folder);

/// Writes all of `bytes` or changes nothing, by the rules of `PendingOutput`.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Every regular file under `folder`, sorted. Links are followed, but each folder is entered once. A folder
/// inside that cannot be read is a warning.
[[nodiscard]] Result<std::vector<std::filesystem::path>> list_files(const std::filesystem::path& folder,
                                                                    Report& report);

/// An output that takes its name only when it is whole. Until `commit`, an existing file is untouched, and
/// destruction removes every trace. Missing folders are made, an existing file's permissions are kept, and a
/// link's target is written. A device, pipe or open descriptor (/dev/null, /dev/stdout) is written directly.
class PendingOutput {
 public:
  [[nodiscard]] static Result<PendingOutput> open(const std::filesystem::path& path);

  PendingOutput(PendingOutput&& other) noexcept;
  PendingOutput& operator=(PendingOutput&&) = delete;
  ~PendingOutput();

  [[nodiscard]] Result<void> write(std::string_view bytes);

  /// Syncs and closes, so that any number of outputs can wait to be committed together.
  [[nodiscard]] Result<void> close();

  /// Closes, and puts the file in place.
  [[nodiscard]] Result<void> commit();

 private:
  PendingOutput() = default;

  [[nodiscard]] Result<void> make_folders();
  [[nodiscard]] Result<void> open_temporary();

  std::filesystem::path path_;                       // As the user spelt it.
  std::filesystem::path target_;                     // With links followed. Empty if written directly.
  std::filesystem::path temporary_;                  // Empty while the file has no name.
  std::vector<std::filesystem::path> made_folders_;  // Outermost first.
  int descriptor_ = -1;
};

}  // namespace troupe
