#pragma once

#include "troupe/formats/table/formats.hpp"

namespace troupe {

/// The format whose extension is the longest end of the file's name.
std::optional<FormatInfo> format_by_name(const std::string& path);

/// Whether a folder's file of this name may be a score.
bool has_score_extension(const std::string& path);

/// Whether `read_score` refused a file because no format claims it, and not because it is damaged.
bool is_unclaimed(const Diagnostic& refusal);

/// A clip's name as any file system takes it.
std::string safe_stem(std::string_view name);

}  // namespace troupe
