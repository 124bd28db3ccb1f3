#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/file_listing.hpp"
#include "base/files.hpp"
#include "show/packing.hpp"
#include "show/unpacking.hpp"
#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {

/// A user's folder, in memory.
class Folder final : public FileListing {
 public:
  void add(const std::string& path, std::string bytes) {
    files_[path] = std::move(bytes);
    listed_.insert(path);
  }

  [[nodiscard]] Result<std::string> read(const std::string& path) const override {
    const auto found = files_.find(paths::normal(path));
    if (found == files_.end()) return failure({.file = path, .cause = "it is not there"});
    return found->second;
  }
  [[nodiscard]] FileReader reader_beside(const std::string& file) const override {
    return [this, file](std::string_view relative) { return read(paths::beside(file, relative)); };
  }

 private:
  std::map<std::string, std::string> files_;
};

/// The project's own, under "examples".
inline const Folder& examples() {
  static const Folder folder = [] {
    Folder all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("examples")) {
      if (entry.is_regular_file()) all.add(entry.path().string(), read_bytes(entry.path()));
    }
    return all;
  }();
  return folder;
}

inline std::string packed(const Score& score, Report& report, const std::string& folder = "examples") {
  return must(show::pack_score(score, score.timelines[0].name, examples(),
                               {folder, "examples/sounds", "examples/sprites"}, report));
}

/// `name` is a path from the examples' folder, with no extension.
inline std::string packed_example(const std::string& name) {
  const std::string path = "examples/" + name + ".troupe";
  Report report;
  return packed(must(read_score(must(examples().read(path)), report)).score, report, paths::parent(path));
}

inline show::PackedActor actor_of(const std::string& source, const Files& files = examples()) {
  Report report;
  return must(show::PackedActor::open(must(show::pack_character(files, source, report))));
}

}  // namespace troupe::test
