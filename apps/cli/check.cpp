#include <fmt/core.h>

#include <algorithm>

#include "assets.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "score/place.hpp"
#include "troupe/media/files.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::cli {
namespace {

void check_media(const Score& score, const fs::path& file, Report& report) {
  for (const Timeline& timeline : score.timelines) {
    for (const Track& track : timeline.tracks) {
      const auto* media = std::get_if<Media>(&track.content);
      std::error_code ignored;
      if (media == nullptr || fs::is_regular_file(file.parent_path() / media->path, ignored)) continue;
      report.warn(place_of(timeline.name, track.name), "its file " + in_quotes(media->path) + " is missing");
    }
  }
}

Result<void> check_score(const fs::path& file, std::string_view bytes, const CheckArguments& arguments,
                         Assets& assets, Report& report) {
  if (!arguments.target.empty()) {
    return check_for_target(bytes, arguments.target, {arguments.until, assets.sequence_lengths()}, report);
  }
  return read_score(bytes, report).map([&](const Imported& imported) {
    troupe::check(imported.score, report);
    check_media(imported.score, file, report);
  });
}

Result<void> check_file(const fs::path& file, bool in_folder, const CheckArguments& arguments, Assets& assets,
                        Report& report) {
  const auto bytes = media::read_file(file);
  if (!bytes) return failure(bytes.error());
  auto checked = check_score(file, *bytes, arguments, assets, report);
  if (checked) return checked;
  switch (vector_asset_kind(*bytes)) {
    case VectorAsset::group: return read_group(*bytes).map([](const auto&) {});
    case VectorAsset::trigger_map: return read_trigger_map(*bytes).map([](const auto&) {});
    case VectorAsset::none: return checked;
    default: return in_folder ? Result<void>() : checked;
  }
}

/// Findings are this command's results, so they go to standard output.
struct Tally {
  std::size_t files = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;

  void add(Report& report, const fs::path& file) {
    errors += report.count(Severity::error);
    warnings += report.count(Severity::warning);
    for (Diagnostic& finding : report.items) {
      finding.file = file.string();
      print(to_string(finding) + "\n");
    }
  }

  /// A file that cannot be checked at all.
  void add(const Diagnostic& fault, const fs::path& file) {
    ++errors;
    tell(fault, file);
  }
};

}  // namespace

Exit check(const CheckArguments& arguments) {
  Tally tally;
  for (const fs::path input : arguments.inputs) {
    auto assets = Assets::open(input, arguments.assets);
    if (!assets) return refuse(assets.error());
    const auto files = files_in(input);
    if (!files) {
      tally.add(files.error(), input);
      continue;
    }
    Progress progress("Checking " + input.string(), static_cast<std::int64_t>(files->size()));
    for (const fs::path& file : *files) {
      Report report;
      const auto checked = check_file(file, file != input, arguments, *assets, report);
      tally.add(report, file);
      if (!checked) tally.add(checked.error(), file);
      ++tally.files;
      progress.step();
    }
  }
  print(fmt::format("{}: {}, {}\n", counted(tally.files, "file"), counted(tally.errors, "error"),
                    counted(tally.warnings, "warning")));
  return tally.errors > 0 || (arguments.strict && tally.warnings > 0) ? Exit::bad_input : Exit::success;
}

}  // namespace troupe::cli
