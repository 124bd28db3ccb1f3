#include "devices/vector/install/groups.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::devices::vector {
namespace {

namespace fs = std::filesystem;
using Triggers = decltype(OwnGroups::triggers);

constexpr const char* trigger_map_path = "assets/cladToFileMaps/AnimationTriggerMap.json";

Result<Triggers> triggers_of(Destination& destination, const OwnGroups& own, Report& report) {
  const auto bytes = destination.read(trigger_map_path, report);
  if (!bytes) return failure(bytes.error());
  return *bytes ? in_file(trigger_map_path, read_trigger_map(**bytes)) : own.triggers;
}

/// By their paths on a robot, which keeps groups in folders of its own.
std::map<std::string, fs::path> files_in(const fs::path& folder) {
  constexpr std::string_view top = "/animationGroups/";
  std::map<std::string, fs::path> files;
  Report ignored;
  for (const fs::path& file : list_files(folder, ignored).value_or(std::vector<fs::path>())) {
    std::error_code error;
    const std::string whole = fs::absolute(file, error).lexically_normal().generic_string();
    const std::size_t at = whole.rfind(top);
    const std::string place =
        at == std::string::npos ? file.filename().string() : whole.substr(at + top.size());
    files.emplace(std::string(group_folder) + place, file);
  }
  return files;
}

std::vector<std::pair<std::string, fs::path>> files_of(const OwnGroups& own) {
  std::vector<std::pair<std::string, fs::path>> files;
  for (const fs::path& folder : own.folders) {
    const std::map<std::string, fs::path> more = files_in(folder);
    files.insert(files.end(), more.begin(), more.end());
  }
  return files;
}

Diagnostic no_such_group(const std::string& trigger, const Triggers& triggers,
                         const std::vector<std::string>& files) {
  const std::string remedy = "name a copy of the robot's assets folder with --assets";
  if (const auto known = triggers.find(trigger); known != triggers.end()) {
    return {.cause = fmt::format("the group {} of the trigger {} was not found", in_quotes(known->second),
                                 in_quotes(trigger)),
            .remedy = remedy};
  }
  std::vector<std::string> names;
  for (const auto& entry : triggers) names.push_back(entry.first);
  for (const std::string& file : files) names.push_back(paths::stem(file));
  const std::string guess = did_you_mean(trigger, std::vector<std::string_view>(names.begin(), names.end()));
  return {.cause = "there is no trigger or group named " + in_quotes(trigger),
          .remedy = guess.empty() ? remedy : guess};
}

Result<GroupFile> checked(GroupFile group, const std::string& file) {
  return in_file(file, read_group(group.bytes)).map([&](const robot::Group& /*entries*/) { return group; });
}

/// `edit` says whether it changed the list of entries.
Result<std::string> edited(const std::string& group, const std::function<bool(Json::Array&)>& edit) {
  Result<Json> json = read_group(group).and_then([&](const auto& /*entries*/) { return parse_json(group); });
  if (!json) return failure(json.error());
  for (JsonMember& member : *json->object()) {
    if (&member.value == json->find("Animations") && edit(*member.value.array())) return to_text(*json);
  }
  return group;
}

bool is_entry_of(const std::string& clip, const Json& entry) {
  return *entry.find("Name")->string() == clip;
}

}  // namespace

Result<GroupFile> find_group(const std::string& trigger, const OwnGroups& own, Destination& destination,
                             Report& report) {
  const Result<Triggers> triggers = triggers_of(destination, own, report);
  if (!triggers) return failure(triggers.error());
  const std::string file_name = (triggers->contains(trigger) ? triggers->at(trigger) : trigger) + ".json";

  const auto own_files = files_of(own);
  std::vector<std::string> known = destination.list(std::string(group_folder));
  for (const auto& entry : own_files) known.push_back(entry.first);
  std::vector<std::string> places = known;
  places.push_back(std::string(group_folder) + file_name);
  for (const std::string& path : places) {
    if (paths::filename(path) != file_name) continue;
    const auto bytes = destination.read(path, report);
    if (!bytes) return failure(bytes.error());
    if (*bytes) return checked({path, **bytes, true}, path);
  }
  for (const auto& [path, file] : own_files) {
    if (paths::filename(path) != file_name) continue;
    const Result<std::string> bytes = read_file(file);
    return bytes ? checked({path, *bytes}, file.string()) : failure(bytes.error());
  }
  return failure(no_such_group(trigger, *triggers, known));
}

Result<std::string> group_with(const std::string& clip, const std::string& group) {
  return edited(group, [&](Json::Array& entries) {
    if (std::any_of(entries.begin(), entries.end(),
                    [&](const Json& each) { return is_entry_of(clip, each); }))
      return false;
    Json::Object entry;
    set(entry, "Name", clip);
    set(entry, "Weight", 1);
    set(entry, "CooldownTime_Sec", 0);
    set(entry, "Mood", "Default");
    entries.emplace_back(std::move(entry));
    return true;
  });
}

Result<std::string> group_without(const std::string& clip, const std::string& group) {
  return edited(group, [&](Json::Array& entries) {
    return std::erase_if(entries, [&](const Json& each) { return is_entry_of(clip, each); }) > 0;
  });
}

}  // namespace troupe::devices::vector
