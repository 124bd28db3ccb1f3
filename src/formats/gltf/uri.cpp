#include "formats/gltf/uri.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"

namespace troupe::gltf {
namespace {

constexpr std::size_t longest_path = 4096;

Result<std::string> read_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return failure("", "its data URI has no comma before the data");
  const std::string data = percent_decoded(uri.substr(comma + 1));
  if (!lower_case(uri.substr(0, comma)).ends_with(";base64")) return data;
  std::optional<std::string> bytes = from_base64(data);
  if (!bytes) return failure("", "its data URI is not valid base64");
  return std::move(*bytes);
}

bool stays_within(const std::string& path) {
  const auto is_refused = [](unsigned char c) { return c < ' ' || c == '\\' || c == ':'; };
  const std::size_t start = path.find_first_not_of(' ');
  return start != std::string::npos && path[start] != '/' &&
         std::none_of(path.begin(), path.end(), is_refused) &&
         ("/" + path.substr(start) + "/").find("/../") == std::string::npos;
}

}  // namespace

bool is_data_uri(std::string_view uri) {
  return equal_ignoring_case(uri.substr(0, 5), "data:");
}

Result<std::string> path_within_folder(std::string_view uri) {
  if (uri.size() > longest_path) return failure("", "its URI is too long to be a file's name");
  std::string path = percent_decoded(uri);
  // A host's reader may well decode the path again.
  if (!stays_within(path) || !stays_within(percent_decoded(path))) {
    return failure("", fmt::format("its URI {} is not a path within the avatar's folder", in_quotes(uri)),
                   "put the file in that folder, and name it by a relative path with forward slashes");
  }
  while (path.starts_with("./")) path.erase(0, path.find_first_not_of('/', 1));
  return path;
}

Result<std::string> read_uri(std::string_view uri, const FileReader& beside) {
  if (is_data_uri(uri)) return read_data_uri(uri);
  const Result<std::string> path = path_within_folder(uri);
  if (!path) return failure(path.error());
  if (!beside) {
    return failure("", fmt::format("it is in the file {}, and no other file can be read", in_quotes(*path)),
                   "save the avatar as one GLB file");
  }
  Result<std::string> bytes = beside(*path);
  if (bytes) return bytes;
  return failure("", fmt::format("its file {} {}", in_quotes(*path), bytes.error().cause),
                 bytes.error().remedy);
}

}  // namespace troupe::gltf
