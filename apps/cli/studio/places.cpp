#include "studio/places.hpp"

#include "base/digest.hpp"
#include "base/text.hpp"
#include "desktop.hpp"
#include "disk/files.hpp"
#include "disk/system.hpp"
#include "production/inputs.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

Result<void> copy_what_is_missing(const fs::path& from, const fs::path& to) {
  Report ignored;
  const Result<std::vector<fs::path>> files = list_files(from, ignored);
  if (!files) return failure(files.error());
  for (const fs::path& file : *files) {
    const fs::path copy = to / file.lexically_relative(from);
    if (std::error_code error; fs::exists(copy, error)) continue;
    Result<void> copied =
        read_file(file).and_then([&](const std::string& bytes) { return write_file(copy, bytes); });
    if (!copied) return copied;
  }
  return {};
}

/// Installed examples are not the user's to change, so the studio opens a copy. A checkout's are.
Result<fs::path> examples_to_edit() {
  const auto installed = near_program({"../share/troupe/examples"});
  if (!installed) {
    if (auto found = near_program({"../examples"})) return std::move(*found);
    return failure("", "the examples were not found");
  }
  if (data_folder().empty()) return failure("", "there is no home folder for a copy of the examples");
  const fs::path copy = data_folder() / "troupe/examples";
  return copy_what_is_missing(*installed, copy).map([&] { return fs::path(copy); });
}

}  // namespace

Result<Places> find_places(const fs::path& path) {
  const auto index = near_program({"studio/index.html", "../share/troupe/studio/index.html"});
  if (!index) return failure("", "the studio's page is not built", "`./run studio` builds it and starts it");

  const Result<fs::path> given = path.empty() ? examples_to_edit() : path;
  if (!given) {
    Diagnostic fault = given.error();
    fault.remedy = "name a folder to open";
    return failure(std::move(fault));
  }
  std::error_code error;
  const fs::path opened = fs::canonical(*given, error);
  if (error) return system_failure(*given, "cannot be opened", error.value());
  const bool is_file = !production::is_folder(opened);
  if (is_file && !fs::is_regular_file(opened, error))
    return file_failure(*given, "is not a file or a folder");

  Places places{.page = index->parent_path(),
                .folder = is_file ? opened.parent_path() : opened,
                .first_file = is_file ? as_utf8(opened.filename().string()) : ""};
  if (const fs::path state = state_folder(); !state.empty()) {
    places.drafts = state / "troupe/drafts" / version_of(places.folder.native());
    places.door = state / "troupe/doors" / (version_of(places.folder.native()) + ".html");
  }
  return places;
}

}  // namespace troupe::cli
