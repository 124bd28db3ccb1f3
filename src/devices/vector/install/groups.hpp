#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "devices/vector/install/destination.hpp"

// Finding a trigger's group, and editing it with all else kept.

namespace troupe::devices::vector {

inline constexpr std::string_view group_folder = "assets/animationGroups/";

/// The user's copy of a robot's groups, for what the destination cannot give.
struct OwnGroups {
  std::map<std::string, std::string, std::less<>> triggers;
  std::vector<std::filesystem::path> folders;  ///< A group is the first's that has it.
};

struct GroupFile {
  std::string path;
  std::string bytes;
  bool is_from_destination = false;
};

/// The valid group of this trigger, or else of this name.
[[nodiscard]] Result<GroupFile> find_group(const std::string& trigger, const OwnGroups& own,
                                           Destination& destination, Report& report);

/// Both give `group` itself if there is nothing to change. A new entry has a weight of 1 and the default
/// mood.
[[nodiscard]] Result<std::string> group_with(const std::string& clip, const std::string& group);
[[nodiscard]] Result<std::string> group_without(const std::string& clip, const std::string& group);

}  // namespace troupe::devices::vector
