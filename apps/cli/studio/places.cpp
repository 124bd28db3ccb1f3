#include "studio/places.hpp"

#include "base/text.hpp"
#include "desktop.hpp"
#include "media/system.hpp"
#include "production/inputs.hpp"
#include "studio/store.hpp"

namespace troupe::cli {

namespace fs = std::filesystem;

Result<Places> find_places(const fs::path& path) {
  const auto given = path.empty() ? near_program({"../examples", "../share/troupe/studio/examples"}) : path;
  if (!given) return failure("", "the examples were not found", "name a folder to open");
  std::error_code error;
  const fs::path opened = fs::canonical(*given, error);
  if (error) return media::system_failure(*given, "cannot be opened", error.value());
  const bool is_file = !production::is_folder(opened);
  if (is_file && !fs::is_regular_file(opened, error))
    return media::file_failure(*given, "is not a file or a folder");

  const auto index = near_program({"studio/index.html", "../share/troupe/studio/index.html"});
  if (!index) return failure("", "the studio's page is not built", "`./run studio` builds it and starts it");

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
