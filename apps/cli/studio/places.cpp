#include "studio/places.hpp"

#include <cstdlib>
#include <optional>

#include "base/text.hpp"
#include "inputs.hpp"
#include "media/system.hpp"
#include "studio/store.hpp"

namespace troupe::cli {
namespace {

/// The first of these that exists, each being relative to the folder that holds this program.
std::optional<fs::path> near_program(std::initializer_list<const char*> candidates) {
  std::error_code absent;
  const fs::path home = fs::read_symlink("/proc/self/exe", absent).parent_path();
  for (const char* candidate : candidates) {
    if (fs::path found = fs::canonical(home / candidate, absent); !absent) return found;
  }
  return std::nullopt;
}

/// As the XDG Base Directory Specification has it, which ignores relative paths.
fs::path state_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? fs::path(value) : fs::path();
  };
  if (fs::path state = variable("XDG_STATE_HOME"); !state.empty()) return state;
  const fs::path home = variable("HOME");
  return home.empty() ? home : home / ".local/state";
}

}  // namespace

Result<Places> find_places(const fs::path& path) {
  const auto given = path.empty() ? near_program({"../examples", "../share/troupe/studio/examples"}) : path;
  if (!given) return failure("", "the examples were not found", "name a folder to open");
  std::error_code error;
  const fs::path opened = fs::canonical(*given, error);
  if (error) return media::system_failure(*given, "cannot be opened", error.value());
  const bool is_file = !is_folder(opened);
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
