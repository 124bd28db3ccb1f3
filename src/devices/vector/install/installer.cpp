#include "devices/vector/install/installer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace troupe::devices::vector {
namespace {

bool is_group(const std::string& path) {
  return path.starts_with(group_folder);
}

bool mean_the_same(const std::string& one, const std::string& other) {
  const Result<Json> first = parse_json(one);
  const Result<Json> second = parse_json(other);
  return first && second && *first == *second;
}

}  // namespace

Result<void> Installer::add(const ParcelFile& file) {
  const auto before = destination_.read(file.path, report_);
  if (!before) return failure(before.error());
  if (*before != file.bytes) return replace(file, *before, before->has_value());
  // If another clip brought it, it must now outlast that one.
  return backup_.entries().contains(file.path) ? backup_.record(file.path, clip_, {}, true) : Result<void>();
}

Result<void> Installer::join(const GroupFile& group) {
  const bool is_outdated = !group.is_from_destination && backup_.entries().contains(group.path);
  const Result<std::string> after =
      (is_outdated ? group_as_installed(group.path) : group.bytes).and_then([&](const std::string& bytes) {
        return group_with(clip_, bytes);
      });
  if (!after) return failure(after.error());
  if (*after == group.bytes) return {};
  return replace({group.path, *after}, group.bytes, group.is_from_destination || destination_.is_robot());
}

Result<void> Installer::replace(const ParcelFile& file, const std::optional<std::string>& before,
                                bool existed) {
  const auto known = backup_.entries().find(file.path);
  const bool was_recorded = known != backup_.entries().end() && known->second.clips.contains(clip_);
  if (auto recorded = backup_.record(file.path, clip_, before, existed); !recorded) return recorded;
  const Result<bool> written = write(file.path, file.bytes);
  if (written) return {};
  // A write may have failed half-way, or only its answer be lost, and then there is something to undo.
  const auto after = destination_.read(file.path, report_);
  if (!was_recorded && after && (!*after || *after == before)) std::ignore = backup_.forget(file.path, clip_);
  return failure(written.error());
}

Result<void> Installer::undo() {
  std::vector<std::string> paths;
  std::set<std::string> others;
  for (const auto& [path, entry] : backup_.entries()) {
    if (entry.clips.contains(clip_)) paths.push_back(path);
    others.insert(entry.clips.begin(), entry.clips.end());
  }
  if (paths.empty()) {
    return failure({.file = destination_.backup_folder().string(),
                    .cause = "there is no record here of installing " + in_quotes(clip_),
                    .remedy = others.empty() ? "" : fmt::format("you can undo {}", fmt::join(others, ", "))});
  }
  // No group is ever left naming a clip that is gone.
  std::stable_partition(paths.begin(), paths.end(), is_group);
  for (const std::string& path : paths) {
    Result<bool> is_undone = true;
    if (is_group(path)) {
      is_undone = leave_group(path);
    } else if (backup_.entries().at(path).clips.size() == 1) {
      is_undone = restore(path);
    }
    if (!is_undone) return failure(is_undone.error());
    if (auto forgotten = *is_undone ? backup_.forget(path, clip_) : Result<void>(); !forgotten)
      return forgotten;
  }
  return {};
}

/// For a group that cannot be read back.
Result<std::string> Installer::group_as_installed(const std::string& path) const {
  Result<std::string> group = backup_.original(path);
  for (const std::string& clip : backup_.entries().at(path).clips)
    group = group.and_then([&](const std::string& bytes) { return group_with(clip, bytes); });
  return group;
}

/// Only the clip's own entry goes, so that any other change since then is kept.
Result<bool> Installer::leave_group(const std::string& path) {
  const auto present = destination_.read(path, report_);
  if (!present) return failure(present.error());
  Result<std::string> left =
      (*present ? **present : group_as_installed(path)).and_then([&](const auto& bytes) {
        return group_without(clip_, bytes);
      });
  if (!left) {
    if (left.error().file.empty()) left.error().file = path;
    return failure(left.error());
  }
  return mean_the_same(*left, backup_.original(path).value_or("")) ? restore(path) : write(path, *left);
}

Result<bool> Installer::restore(const std::string& path) {
  if (backup_.entries().at(path).existed)
    return backup_.original(path).and_then([&](const std::string& bytes) { return write(path, bytes); });
  Result<bool> is_gone = destination_.remove(path, report_);
  if (is_gone.value_or(false)) changes_.push_back({path, true});
  return is_gone;
}

Result<bool> Installer::write(const std::string& path, const std::string& bytes) {
  return destination_.write(path, bytes).map([&] {
    changes_.push_back({path});
    return true;
  });
}

}  // namespace troupe::devices::vector
