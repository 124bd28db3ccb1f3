#include "disk/disk.hpp"

#include <fstream>

#include "disk/files.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

class Disk final : public Files {
 public:
  [[nodiscard]] Kind kind(const std::string& path) const override {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_regular_file(status)) return Kind::file;
    if (fs::is_directory(status)) return Kind::folder;
    return fs::exists(status) ? Kind::other : Kind::none;
  }

  [[nodiscard]] Result<std::string> read(const std::string& path) const override {
    const bool is_avatar = start_of(path, 4) == "glTF" || paths::extension(path) == ".gltf";
    return read_file(path, is_avatar ? limits::avatar_bytes : limits::file_bytes);
  }

  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& folder,
                                                      Report& report) const override {
    return list_files(folder, report).map([](const std::vector<fs::path>& files) {
      return std::vector<std::string>(files.begin(), files.end());
    });
  }

  [[nodiscard]] FileReader reader_beside(const std::string& file) const override {
    return reader_within(paths::parent(file));
  }

  [[nodiscard]] std::string folder_name(const std::string& folder) const override {
    std::error_code ignored;
    return paths::filename(paths::normal(fs::absolute(folder, ignored).string()));
  }
};

}  // namespace

const Files& disk() {
  static const Disk files;
  return files;
}

std::string start_of(const fs::path& file, std::size_t size) {
  std::string start(size, '\0');
  if (std::error_code ignored; fs::is_regular_file(file, ignored))
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start;
}

}  // namespace troupe
