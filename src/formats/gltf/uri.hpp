#pragma once

#include <string>
#include <string_view>

#include "troupe/base/file_reader.hpp"

namespace troupe::gltf {

[[nodiscard]] bool is_data_uri(std::string_view uri);

/// The relative path that a URI spells, if it stays within the avatar's folder.
[[nodiscard]] Result<std::string> path_within_folder(std::string_view uri);

/// The bytes of a data URI, or of a file within the avatar's folder. A failure has no place.
[[nodiscard]] Result<std::string> read_uri(std::string_view uri, const FileReader& beside);

}  // namespace troupe::gltf
