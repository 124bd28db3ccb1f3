#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "production/inputs.hpp"

// Where outputs go, and what they must not harm.

namespace troupe::production {

/// As `-o`.
inline constexpr std::string_view standard_output = "-";

/// Whether an output path means a folder: it is one, or it ends in a slash.
bool names_folder(const fs::path& path);

bool lies_in_any(const fs::path& path, std::span<const fs::path> folders);

/// Warns if `output` has the extension of some other format than `format`, whose own is `extension`.
void check_extension(const fs::path& output, std::string_view format, std::string_view extension,
                     Report& report);

/// Warns of the clips and comments in `old_bytes` that are lost when `new_bytes` replace them.
void warn_of_replacing(const fs::path& output, std::string_view old_bytes, std::string_view new_bytes,
                       Report& report);

/// The refusal of an `output` that is one of the inputs.
Diagnostic is_an_input(const fs::path& output);

/// Fails if `output` is a file that one of `inputs` names too.
[[nodiscard]] Result<void> spare_inputs(const fs::path& output, std::initializer_list<fs::path> inputs);

/// Gives out paths in a folder, safe and distinct whatever the clips are called.
class OutputNames {
 public:
  /// `folder`/`name``extension`, or as near to it as is allowed. Having to number it is a warning about
  /// `source`.
  fs::path claim(const fs::path& folder, std::string_view name, std::string_view extension,
                 const fs::path& source, Report& report);
  /// Likewise, for a `stem` that comes from a file's name and so is safe already.
  fs::path claim_stem(const fs::path& folder, std::string_view stem, std::string_view extension,
                      const fs::path& source, Report& report);

 private:
  std::set<std::string> taken_;  // In lower case, since some file systems ignore it.
};

/// The files of an input as they were before anything was written, under whatever names they are reached.
class InputFiles {
 public:
  /// Those under the `outputs` folders do not count.
  explicit InputFiles(const fs::path& input, std::span<const fs::path> outputs = {});

  [[nodiscard]] bool contains(const fs::path& path) const;
  [[nodiscard]] std::size_t size() const { return files_.size(); }

 private:
  std::set<std::pair<std::uint64_t, std::uint64_t>> files_;  // Device and inode.
};

}  // namespace troupe::production
