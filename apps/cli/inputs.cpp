#include "inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "troupe/formats/vector/assets.hpp"
#include "troupe/media/files.hpp"

namespace troupe::cli {
namespace {

bool has_score_extension(const fs::path& path) {
  const auto known = formats();
  // macOS leaves a "._" twin beside each file that it copies to another system.
  return !path.filename().string().starts_with("._") &&
         std::any_of(known.begin(), known.end(), [&](const FormatInfo& format) {
           return equal_ignoring_case(path.extension().string(), format.extension);
         });
}

}  // namespace

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool names_folder(const fs::path& path) {
  return !path.has_filename() || is_folder(path);
}

Result<std::vector<fs::path>> files_in(const fs::path& input) {
  if (!is_folder(input)) return std::vector{input};
  Report report;
  auto files = media::list_files(input, report);
  tell(report);
  if (!files) return files;
  std::erase_if(*files, [](const fs::path& path) { return !has_score_extension(path); });
  if (files->empty())
    return failure({.file = input.string(), .cause = "this folder holds no scores or clips"});
  return files;
}

void for_each_document(const fs::path& input, Report& report, const std::function<void(Document&)>& visit) {
  const auto files = files_in(input);
  if (!files) {
    report.items.push_back(files.error());
    return;
  }
  bool any_score = false;
  Progress progress("Reading " + input.string(), static_cast<std::int64_t>(files->size()));
  for (const fs::path& path : *files) {
    progress.step();
    Report found;
    const auto bytes = media::read_file(path);
    auto imported = bytes ? read_score(*bytes, found) : failure(bytes.error());
    if (!imported && bytes && path != input && vector_asset_kind(*bytes) != VectorAsset::none) continue;
    any_score = true;
    if (!imported) found.items.push_back(imported.error());
    for (Diagnostic& diagnostic : found.items) {
      diagnostic.file = path.string();
      report.items.push_back(std::move(diagnostic));
    }
    if (!imported) continue;
    Document document{path, imported->format, std::move(imported->score)};
    visit(document);
  }
  if (!any_score)
    report.items.push_back({.file = input.string(), .cause = "this folder holds no scores or clips"});
}

Diagnostic no_such_clip(std::string_view clip, const std::vector<std::string>& names) {
  const std::vector<std::string_view> views(names.begin(), names.end());
  constexpr std::size_t most_listed = 8;
  std::string remedy = "`troupe info` lists the clips";
  if (const auto likely = closest(clip, views)) {
    remedy = "did you mean " + in_quotes(*likely) + "?";
  } else if (!names.empty() && names.size() <= most_listed) {
    remedy = fmt::format("choose from \"{}\"", fmt::join(names, "\", \""));
  }
  return {.cause = "there is no clip named " + in_quotes(clip), .remedy = remedy};
}

void add_clip_names(const Score& score, std::vector<std::string>& names) {
  for (const Timeline& timeline : score.timelines) names.push_back(timeline.name);
}

fs::path OutputNames::claim(const fs::path& folder, std::string_view name, std::string_view extension) {
  constexpr std::size_t longest = 200;
  constexpr std::string_view reserved = R"(/\:*?"<>|%)";
  std::string stem(name.substr(0, longest));
  std::replace_if(
      stem.begin(), stem.end(),
      [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || reserved.find(c) != std::string_view::npos;
      },
      '_');
  if (stem.empty() || stem.front() == '.') stem.insert(0, "_");
  fs::path path = folder / fmt::format("{}{}", stem, extension);
  for (int copy = 2; !taken_.insert(lower_case(path.string())).second; ++copy) {
    path = folder / fmt::format("{}-{}{}", stem, copy, extension);
  }
  return path;
}

}  // namespace troupe::cli
