#pragma once

#include <filesystem>
#include <string>

#include "troupe/base/json.hpp"

namespace troupe::cli {

/// Where a world is described, and where it keeps what changes.
struct WorldHome {
  std::filesystem::path folder;
  std::filesystem::path file;  ///< Its world.json.
  Json json;                   ///< What that holds.
  std::filesystem::path state;
};

/// `path` is a folder or its world.json, or empty for the example.
[[nodiscard]] Result<WorldHome> find_world(const std::filesystem::path& path);

/// Makes the state folder if it is absent, for its owner alone and hidden from Git.
[[nodiscard]] Result<void> make_state_folder(const WorldHome& home);

/// What signs the world's tokens. The first call draws it.
[[nodiscard]] Result<std::string> secret_of(const WorldHome& home);

}  // namespace troupe::cli
