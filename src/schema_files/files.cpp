#include "schema_files/files.hpp"

#include "base/files.hpp"
#include "disk/files.hpp"
#include "schema_files/gzip.hpp"
#include "troupe/schema/snapshot.hpp"

namespace troupe::schema {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_snapshot_bytes = std::size_t{1} << 30;  // Also after decompression.

/// Editors and archivers leave hidden copies, such as `._a.schema`, beside the real files.
bool is_schema_file(const fs::path& path) {
  return paths::extension(path.string()) == ".schema" && !path.filename().string().starts_with('.');
}

Result<void> add_source(const fs::path& file, const fs::path& from_root, std::vector<Source>& sources) {
  auto text = read_file(file);
  if (!text) return failure(text.error());
  sources.push_back({from_root.generic_string(), std::move(*text), file.string()});
  return {};
}

Result<void> add_root(const fs::path& root, std::vector<Source>& sources) {
  if (std::error_code ignored; !fs::is_directory(root, ignored))
    return add_source(root, root.filename(), sources);
  Report unread;
  const auto files = list_files(root, unread);
  if (!files) return failure(files.error());
  if (!unread.items.empty()) {
    unread.items[0].severity = Severity::error;
    return failure(unread.items[0]);
  }
  for (const fs::path& file : *files) {
    if (!is_schema_file(file)) continue;
    if (auto added = add_source(file, file.lexically_relative(root), sources); !added) return added;
  }
  return {};
}

}  // namespace

Result<std::vector<Source>> load_roots(std::span<const fs::path> roots) {
  std::vector<Source> sources;
  for (const fs::path& root : roots) {
    if (const auto added = add_root(root, sources); !added) return failure(added.error());
  }
  return sources;
}

Result<std::vector<Entity>> load_snapshot(const Schema& schema, const fs::path& path) {
  auto bytes = read_file(path, most_snapshot_bytes);
  if (bytes && is_gzip(*bytes)) bytes = in_file(path, gunzip(*bytes, most_snapshot_bytes));
  if (!bytes) return failure(bytes.error());
  return in_file(path, read_snapshot(schema, *bytes));
}

SnapshotForm snapshot_form_of(const fs::path& path) {
  return paths::extension(path.string()) == ".json" ? SnapshotForm::json : SnapshotForm::binary;
}

Result<std::string> snapshot_file(const Schema& schema, std::span<const Entity> entities, SnapshotForm form,
                                  Report& report) {
  if (form == SnapshotForm::json) return json_snapshot(schema, entities, report);
  return gzip(binary_snapshot(entities));
}

}  // namespace troupe::schema
