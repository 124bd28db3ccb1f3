#include "production/outputs.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "media/frame_writer.hpp"

namespace troupe::production {
namespace {

std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return {{status.st_dev, status.st_ino}};
}

/// In JSON that can be read, a slash outside a string can only be a comment's.
bool has_comments(std::string_view bytes) {
  const std::string wide = bytes.find('\0') != std::string_view::npos ? decode_text(bytes) : std::string();
  const std::string_view text = wide.empty() ? bytes : wide;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '/' && !in_string) return parse_json(bytes).has_value();
    if (text[i] == '"') in_string = !in_string;
    if (text[i] == '\\') ++i;
  }
  return false;
}

std::vector<std::string> clip_names_in(std::string_view bytes) {
  Report ignored;
  std::vector<std::string> names;
  if (const auto imported = read_score(bytes, ignored)) add_clip_names(imported->score, names);
  return names;
}

}  // namespace

bool lies_in_any(const fs::path& path, std::span<const fs::path> folders) {
  return std::any_of(folders.begin(), folders.end(),
                     [&](const fs::path& folder) { return lies_in(path, folder); });
}

bool names_folder(const fs::path& path) {
  return path.native() != standard_output && (!path.has_filename() || is_folder(path));
}

void check_extension(const fs::path& output, std::string_view format, std::string_view extension,
                     Report& report) {
  const std::string given = lower_case(output.extension().string());
  const bool is_known = format_by_name(output) || media::frame_format_named(given);
  if (!is_known || extension.ends_with(given) || names_folder(output)) return;
  report.items.push_back(
      {Severity::warning, output.string(), "",
       fmt::format("{} is another format's extension, but --to asks for {}", given, format),
       fmt::format("end the name with {}", extension)});
}

void warn_of_replacing(const fs::path& output, std::string_view old_bytes, std::string_view new_bytes,
                       Report& report) {
  if (old_bytes == new_bytes) return;
  if (has_comments(old_bytes)) {
    report.items.push_back({Severity::warning, output.string(), "", "the comments that it had are dropped",
                            "in a score, a member such as \"comment\" lasts"});
  }
  // An hour of touch is costly to read, and these formats hold one clip.
  if (const auto format = format_by_name(output); format && format->touch_only && format->one_clip_per_file)
    return;
  const std::vector<std::string> old_names = clip_names_in(old_bytes);
  if (old_names.size() < 2) return;
  const std::vector<std::string> new_names = clip_names_in(new_bytes);
  const std::set<std::string_view> kept(new_names.begin(), new_names.end());
  std::vector<std::string> gone;
  for (const std::string& name : old_names) {
    if (!kept.contains(name)) gone.push_back(in_quotes(name));
  }
  if (gone.empty()) return;
  report.items.push_back(
      {Severity::warning, output.string(), "",
       fmt::format("it was replaced, and {} that it held {} gone: {}", counted(gone.size(), "clip"),
                   gone.size() == 1 ? "is" : "are", fmt::join(gone, ", ")),
       "to change one clip of several, convert the whole file, without --clip, and back"});
}

Diagnostic is_an_input(const fs::path& output) {
  return {.file = output.string(),
          .cause = "this is an input, so it is not replaced",
          .remedy = "choose another name"};
}

Result<void> spare_inputs(const fs::path& output, std::initializer_list<fs::path> inputs) {
  const auto identity = identity_of(output);
  const auto is_output = [&](const fs::path& input) { return identity_of(input) == identity; };
  if (!identity || std::none_of(inputs.begin(), inputs.end(), is_output)) return {};
  return failure(is_an_input(output));
}

fs::path OutputNames::claim(const fs::path& folder, std::string_view name, std::string_view extension,
                            const fs::path& source, Report& report) {
  return claim_stem(folder, safe_stem(name), extension, source, report);
}

fs::path OutputNames::claim_stem(const fs::path& folder, std::string_view stem, std::string_view extension,
                                 const fs::path& source, Report& report) {
  const fs::path wanted = folder / fmt::format("{}{}", stem, extension);
  fs::path path = wanted;
  for (int copy = 2; !taken_.insert(lower_case(path.string())).second; ++copy) {
    path = folder / fmt::format("{}-{}{}", stem, copy, extension);
  }
  if (path != wanted) {
    report.items.push_back({Severity::warning, source.string(), "",
                            fmt::format("its output is {}, since another has taken the name {}",
                                        path.string(), wanted.filename().string())});
  }
  return path;
}

InputFiles::InputFiles(const fs::path& input, std::span<const fs::path> outputs) {
  Report ignored;  // Reading the input tells of these.
  for (const fs::path& file : files_in(input, ignored).value_or(std::vector<fs::path>())) {
    if (file != input && lies_in_any(file, outputs)) continue;
    if (const auto identity = identity_of(file)) files_.insert(*identity);
  }
}

bool InputFiles::contains(const fs::path& path) const {
  const auto identity = identity_of(path);
  return identity && files_.contains(*identity);
}

}  // namespace troupe::production
