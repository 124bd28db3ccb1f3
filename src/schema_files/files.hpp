#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/schema/schema.hpp"

// Schemas and snapshots on disk. A failure names its file.

namespace troupe::schema {

/// Every `*.schema` under each root, for `compile`. A root may also be one file.
[[nodiscard]] Result<std::vector<Source>> load_roots(std::span<const std::filesystem::path> roots);

/// In any form, with or without gzip.
[[nodiscard]] Result<std::vector<Entity>> load_snapshot(const Schema& schema,
                                                        const std::filesystem::path& path);

enum class SnapshotForm { binary, json };

/// JSON if it ends in `.json`.
SnapshotForm snapshot_form_of(const std::filesystem::path& path);

/// What a snapshot's file holds, so the binary form has its gzip.
[[nodiscard]] Result<std::string> snapshot_file(const Schema& schema, std::span<const Entity> entities,
                                                SnapshotForm form, Report& report);

}  // namespace troupe::schema
