#include "devices/vector/install/backup.hpp"

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/json_fields.hpp"
#include "disk/files.hpp"

namespace troupe::devices::vector {
namespace {

constexpr const char* index_name = "installed.json";

/// The suffix keeps a search for clips, groups or sprites from finding it.
std::string original_path(const std::string& path) {
  return path + ".original";
}

std::set<std::string> texts_in(std::span<const Json> list) {
  std::set<std::string> texts;
  for (const Json& item : list) {
    if (item.string() != nullptr) texts.insert(*item.string());
  }
  return texts;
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
    entries[path] = {.clips = texts_in(fields.list("clips")),
                     .existed = fields.boolean("existed"),
                     .was_seen = fields.boolean("was_seen", true),
                     .versions = texts_in(fields.list("versions"))};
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

Result<void> Backup::keep(const std::string& path, const Original& original) {
  if (const Result<std::string> earlier = this->original(path); earlier && *earlier != original.bytes) {
    if (auto moved = files_->write(original_path(path) + "-" + version_of(*earlier), *earlier); !moved)
      return moved;
  }
  if (auto kept = original.bytes ? files_->write(original_path(path), *original.bytes) : Result<void>();
      !kept)
    return kept;
  entries_[path].existed = original.existed;
  entries_[path].was_seen = original.was_seen;
  return {};
}

Result<void> Backup::record(const std::string& path, const std::string& clip, std::string_view bytes) {
  entries_[path].clips.insert(clip);
  entries_[path].versions.insert(version_of(bytes));
  return save();
}

Result<std::string> Backup::original(const std::string& path) const {
  return read_file(folder_ / original_path(path));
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
    set(file, "was_seen", entry.was_seen);
    set(file, "clips", Json::Array(entry.clips.begin(), entry.clips.end()));
    set(file, "versions", Json::Array(entry.versions.begin(), entry.versions.end()));
    files.emplace_back(std::move(file));
  }
  Json::Object index;
  set(index, "files", std::move(files));
  return files_->write(index_name, to_text(std::move(index)));
}

}  // namespace troupe::devices::vector
