#include "devices/vector/install/backup.hpp"

#include "base/files.hpp"
#include "base/json_fields.hpp"
#include "troupe/media/files.hpp"

namespace troupe::devices::vector {
namespace {

constexpr const char* index_name = "installed.json";

/// The suffix keeps a search for clips, groups or sprites from finding it.
std::string original_path(const std::string& path) {
  return path + ".original";
}

Result<Backup::Entries> entries_in(const Json& index) {
  std::optional<Diagnostic> fault;
  Backup::Entries entries;
  JsonFields root(index, "a backup's index", fault);
  for (const Json& file : root.list("files")) {
    JsonFields fields(file, "a file of a backup", fault);
    const std::string path = fields.string("path");
    if (!fault && (!path.starts_with("assets/") || paths::normal(path) != path))
      fields.fail_type("path", *file.find("path"), "a path under assets/");
    entries[path].existed = fields.boolean("existed");
    for (const Json& clip : fields.list("clips")) {
      if (clip.string() != nullptr) entries[path].clips.insert(*clip.string());
    }
  }
  if (fault) return failure(*fault);
  return entries;
}

}  // namespace

Result<Backup> Backup::open(const std::filesystem::path& folder) {
  Backup backup(folder);
  Report ignored;
  const auto index = backup.files_->read(index_name, ignored);
  if (!index) return failure(index.error());
  if (!*index) return backup;
  Result<Entries> entries = parse_json(**index).and_then(entries_in);
  if (!entries) {
    entries.error().file = (folder / index_name).string();
    return failure(entries.error());
  }
  backup.entries_ = std::move(*entries);
  return backup;
}

Result<void> Backup::record(const std::string& path, const std::string& clip,
                            const std::optional<std::string>& before, bool existed) {
  if (!entries_.contains(path)) {
    if (auto kept = before ? files_->write(original_path(path), *before) : Result<void>(); !kept) return kept;
    entries_[path].existed = existed;
  }
  entries_[path].clips.insert(clip);
  return save();
}

Result<std::string> Backup::original(const std::string& path) const {
  return media::read_file(folder_ / original_path(path));
}

Result<void> Backup::forget(const std::string& path, const std::string& clip) {
  entries_[path].clips.erase(clip);
  if (!entries_[path].clips.empty()) return save();
  entries_.erase(path);
  if (auto saved = save(); !saved) return saved;
  Report ignored;
  std::ignore = files_->remove(original_path(path), ignored);
  if (std::error_code error; entries_.empty()) std::filesystem::remove(folder_, error);
  return {};
}

Result<void> Backup::save() {
  if (Report ignored; entries_.empty())
    return files_->remove(index_name, ignored).map([](bool /*is_gone*/) {});
  Json::Array files;
  for (const auto& [path, entry] : entries_) {
    Json::Object file;
    set(file, "path", path);
    set(file, "existed", entry.existed);
    set(file, "clips", Json::Array(entry.clips.begin(), entry.clips.end()));
    files.emplace_back(std::move(file));
  }
  Json::Object index;
  set(index, "files", std::move(files));
  return files_->write(index_name, to_text(std::move(index)));
}

}  // namespace troupe::devices::vector
