#include "production/media_paths.hpp"

#include "disk/files.hpp"
#include "formats/ahap/bundle.hpp"
#include "score/file_paths.hpp"

namespace troupe::production {

std::vector<fs::path> files_used_by(const Document& document) {
  std::vector<fs::path> files;
  for_each_path(document.score,
                [&](const std::string& path) { files.push_back(document.path.parent_path() / path); });
  return files;
}

Result<void> spare_files(const fs::path& output, std::span<const fs::path> used) {
  if (std::error_code ignored; !fs::exists(output, ignored)) return {};
  for (const fs::path& file : used) {
    if (Result<void> spared = spare_inputs(output, {file}); !spared) {
      spared.error().cause = "the score plays this file, so it is not replaced";
      return spared;
    }
  }
  return {};
}

void move_media(Score& score, const fs::path& from, const fs::path& to) {
  if (path_from(to, from) == from.filename()) return;
  for_each_path(score, [&](std::string& path) {
    if (!fs::path(path).is_absolute()) path = path_from(to, from.parent_path() / path);
  });
}

void bundle_media(Score& score, const fs::path& from, const fs::path& folder, OutputNames& names,
                  Report& report) {
  ahap::bundle_audio(score, [&](const std::string& path) -> std::optional<std::string> {
    const fs::path source = from.parent_path() / path;
    if (std::error_code ignored; !fs::is_regular_file(source, ignored)) return std::nullopt;
    const fs::path copy =
        names.claim_stem(folder, source.stem().string(), source.extension().string(), from, report);
    const Result<void> copied =
        read_file(source).and_then([&](const std::string& bytes) { return write_file(copy, bytes); });
    if (copied) return copy.filename().string();
    report.items.emplace_back(copied.error()).severity = Severity::warning;
    return std::nullopt;
  });
}

}  // namespace troupe::production
