#include "studio/folder_files.hpp"

#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "disk/folder_reader.hpp"

namespace troupe::cli {

namespace fs = std::filesystem;

Result<fs::path> FolderFiles::resolve(const std::string& path) const {
  return resolve_within(folder_, path);
}

Files::Kind FolderFiles::kind(const std::string& path) const {
  const Result<fs::path> file = resolve(path);
  return file ? disk().kind(*file) : Kind::none;
}

Result<std::string> FolderFiles::read(const std::string& path) const {
  return reader_within(folder_)(path);
}

Result<std::vector<std::string>> FolderFiles::list(const std::string& folder, Report& report) const {
  const Result<fs::path> root = resolve(folder);
  if (!root) return failure(root.error());
  return disk().list(*root, report).map([&](std::vector<std::string> files) {
    for (std::string& file : files)
      file = paths::join(folder, fs::path(file).lexically_relative(*root).native());
    return files;
  });
}

FileReader FolderFiles::reader_beside(const std::string& file) const {
  return [within = reader_within(folder_), beside = paths::parent(file)](std::string_view path) {
    return within(paths::join(beside, path));
  };
}

std::string FolderFiles::folder_name(const std::string& folder) const {
  return disk().folder_name(folder_ / folder);
}

}  // namespace troupe::cli
