#include "serve/home.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/text.hpp"
#include "desktop.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "disk/folder_reader.hpp"
#include "disk/system.hpp"
#include "net/crypto.hpp"
#include "production/inputs.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* secret_variable = "TROUPE_WORLD_SECRET";
constexpr std::size_t least_secret_bytes = 32;

Result<std::string> checked_secret(std::string text, const std::string& source) {
  constexpr const char* space = " \t\r\n";
  text.erase(text.find_last_not_of(space) + 1).erase(0, text.find_first_not_of(space));
  if (text.size() >= least_secret_bytes) return text;
  return file_failure(source, fmt::format("a secret must have {} characters or more", least_secret_bytes));
}

/// Of two programs that do this at once, both end up with the first one's.
Result<void> draw_secret(const fs::path& file) {
  const fs::path draft = file.string() + "." + net::random_hex(4);
  std::error_code error;
  Result<void> written = write_file(draft, "");
  if (written) fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
  if (written && !error) written = write_file(draft, net::random_hex(least_secret_bytes) + "\n");
  if (written && !error) fs::create_hard_link(draft, file, error);
  std::error_code ignored;
  fs::remove(draft, ignored);
  if (error && error != std::errc::file_exists)
    return system_failure(file, "cannot be written", error.value());
  return written;
}

}  // namespace

Result<WorldHome> find_world(const fs::path& path) {
  if (path.empty() && disk().exists(entry_named(".", "world.json"))) return find_world(".");
  const auto given =
      path.empty() ? near_program({"../share/troupe/examples/world", "../examples/world"}) : path;
  if (!given) return failure("", "the example world was not found", "name a folder that holds a world.json");
  WorldHome home{.file = production::is_folder(*given) ? entry_named(*given, "world.json") : *given};
  home.folder = home.file.has_parent_path() ? home.file.parent_path() : ".";
  home.state = home.folder / ".troupe";
  if (path.empty()) {
    if (state_folder().empty())
      return failure("", "there is no home folder for the world's state", "set XDG_STATE_HOME");
    home.state = state_folder() / "troupe/world";
  }
  Result<Json> json = read_file(home.file).and_then(parse_json);
  if (!json) {
    std::error_code error;
    json.error().file = home.file;
    if (production::is_folder(*given) && !fs::exists(home.file, error))
      json.error().remedy = "write one; {} is an empty world";
    return failure(json.error());
  }
  home.json = std::move(*json);
  return home;
}

Result<void> make_state_folder(const WorldHome& home) {
  std::error_code error;
  const bool is_new = fs::create_directories(home.state, error);
  if (is_new) fs::permissions(home.state, fs::perms::owner_all, error);
  if (error) return system_failure(home.state, "cannot be made", error.value());
  return is_new ? write_file(home.state / ".gitignore", "*\n") : Result<void>();
}

Result<std::string> secret_of(const WorldHome& home) {
  if (const char* given = std::getenv(secret_variable); given != nullptr && *given != '\0')
    return checked_secret(given, secret_variable);
  const fs::path file = home.state / "secret";
  std::error_code error;
  if (!fs::exists(file, error)) {
    const Result<void> drawn = make_state_folder(home).and_then([&] { return draw_secret(file); });
    if (!drawn) return failure(drawn.error());
  }
  const Result<std::string> text = read_file(file);
  if (!text) return failure(text.error());
  if ((fs::status(file, error).permissions() & (fs::perms::group_all | fs::perms::others_all)) !=
      fs::perms::none)
    return file_failure(file, "other users may read this secret",
                        "run `chmod 600` on it, or delete it for a new one");
  return checked_secret(decode_text(*text), file);
}

}  // namespace troupe::cli
