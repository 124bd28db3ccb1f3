#include "devices/vector/install/installer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/digest.hpp"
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
  const bool is_known = backup_.entries().contains(file.path);
  // If another clip brought it, it must now outlast that one.
  if (*before == file.bytes) return is_known ? backup_.record(file.path, clip_, file.bytes) : Result<void>();
  const bool has_changed = is_known && *before && !is_ours(file.path, **before);
  if (has_changed) {
    report_.warn({}, file.path + " is not what was installed, so it becomes what --undo puts back",
                 "if this is another robot at the same address, give each its own --backup");
  } else if (is_known) {
    warn_of_sharers(file.path);
  }
  if (!is_known || has_changed) {
    const Backup::Original original{*before, before->has_value(), *before || destination_.is_readable()};
    if (auto kept = backup_.keep(file.path, original); !kept) return kept;
  }
  return replace(file, *before);
}

void Installer::warn_of_sharers(const std::string& path) {
  std::set<std::string> others = backup_.entries().at(path).clips;
  others.erase(clip_);
  if (others.empty()) return;
  report_.warn({}, fmt::format("{} changes for {} too, even after --undo", path, fmt::join(others, ", ")),
               "to keep both, give the sprite another name and install each clip again");
}

bool Installer::is_ours(const std::string& path, const std::string& bytes) const {
  return backup_.entries().at(path).versions.contains(version_of(bytes));
}

Result<void> Installer::join(const GroupFile& group) {
  const bool is_outdated = !group.is_from_destination && backup_.entries().contains(group.path);
  const Result<std::string> after =
      (is_outdated ? group_as_installed(group.path) : group.bytes).and_then([&](const std::string& bytes) {
        return group_with(clip_, bytes);
      });
  if (!after) return failure(after.error());
  if (*after == group.bytes) {
    const auto entry = backup_.entries().find(group.path);
    if (entry == backup_.entries().end() || !entry->second.clips.contains(clip_)) {
      report_.warn({},
                   fmt::format("{} has a clip named {} already, so the robot may play that one and not yours",
                               group.path, in_quotes(clip_)),
                   "to add yours beside it, rename its timeline");
    }
    return {};
  }
  if (!backup_.entries().contains(group.path)) {
    // The robot has the group even if a folder does not, so undoing leaves the original there to be copied.
    const Backup::Original original{group.bytes, true, group.is_from_destination || !destination_.is_robot()};
    if (auto kept = backup_.keep(group.path, original); !kept) return kept;
  }
  return replace({group.path, *after}, group.is_from_destination ? std::optional(group.bytes) : std::nullopt);
}

Result<void> Installer::replace(const ParcelFile& file, const std::optional<std::string>& before) {
  const bool was_recorded = backup_.entries().at(file.path).clips.contains(clip_);
  if (auto recorded = backup_.record(file.path, clip_, file.bytes); !recorded) return recorded;
  const Result<bool> written = write(file.path, file.bytes);
  if (written) return {};
  // A write may have failed half-way, or only its answer be lost, and then there is something to undo.
  const auto after = destination_.read(file.path, report_);
  if (after && *after != before && *after) std::ignore = backup_.record(file.path, clip_, **after);
  if (after && *after == before && !was_recorded) std::ignore = backup_.forget(file.path, clip_);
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
    return failure({.file = backup_.folder().string(),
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
      is_undone = take_back(path);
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
  // It has since been deleted, or hidden.
  if (!*present && backup_.entries().at(path).was_seen)
    return destination_.is_readable() || leave_unread(path);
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

Result<bool> Installer::take_back(const std::string& path) {
  const Backup::Entry& entry = backup_.entries().at(path);
  if (!entry.was_seen) {
    report_.warn({}, path + " stays, since it may have replaced a file that could not be backed up",
                 fmt::format("if it was new, delete it from {} over SSH", resource_folder));
    return true;
  }
  const auto present = destination_.read(path, report_);
  if (!present) return failure(present.error());
  if (!*present && !destination_.is_readable()) return leave_unread(path);
  if (!*present) return entry.existed ? restore(path) : true;
  if (is_ours(path, **present)) return restore(path);
  if (entry.existed && backup_.original(path) == **present) return true;
  report_.warn({}, path + " has been changed since it was installed, so it stays",
               "to go back all the same, delete it and undo again");
  return false;
}

bool Installer::leave_unread(const std::string& path) {
  report_.warn({}, path + " can no longer be read, so it stays in case it has been changed");
  return false;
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
