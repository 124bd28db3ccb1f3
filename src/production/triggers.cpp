#include "production/triggers.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "robot/clip_chooser.hpp"

namespace troupe::production {
namespace {

/// Empty if there are both groups and triggers.
std::string what_is_lacking(const robot::Repertoire& repertoire) {
  if (repertoire.groups.empty() && repertoire.triggers.empty())
    return "neither groups nor a trigger map were found: name the folder that holds them with --assets";
  if (repertoire.groups.empty())
    return "a trigger map was found, but no groups: name a folder that holds both with --assets";
  if (!repertoire.triggers.empty()) return {};
  return "groups were found, but no trigger map: give a group's name, or name a folder that holds both with "
         "--assets";
}

Diagnostic no_such_group(const robot::Repertoire& repertoire, std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto& entry : repertoire.groups) names.emplace_back(entry.first);
  Diagnostic fault;
  if (const auto trigger = repertoire.triggers.find(name); trigger != repertoire.triggers.end()) {
    fault.cause = fmt::format("the trigger {} names the group {}, which is missing", in_quotes(name),
                              in_quotes(trigger->second));
    fault.remedy = did_you_mean(trigger->second, names);
  } else {
    for (const auto& entry : repertoire.triggers) names.emplace_back(entry.first);
    fault.cause = "there is no trigger or group named " + in_quotes(name);
    fault.remedy = did_you_mean(name, names);
  }
  if (fault.remedy.empty()) fault.remedy = what_is_lacking(repertoire);
  if (fault.remedy.empty()) {
    fault.remedy = fmt::format("it is not among the {} and {} that were found",
                               counted(repertoire.triggers.size(), "trigger"),
                               counted(repertoire.groups.size(), "group"));
  }
  return fault;
}

}  // namespace

Result<std::string> draw_clip(const robot::Repertoire& repertoire, std::string_view trigger,
                              const robot::Situation& situation, robot::ClipChooser& chooser,
                              Listener& listener) {
  const robot::Group* group = repertoire.find(trigger);
  if (group == nullptr) return failure(no_such_group(repertoire, trigger));
  const robot::GroupEntry* entry = chooser.choose(*group, situation);
  if (entry == nullptr)
    return failure("", "the group of " + in_quotes(trigger) + " has no clip for this mood");
  listener.tell({Severity::note, "", to_string(situation.now),
                 in_quotes(trigger) + " plays " + in_quotes(entry->clip)});
  return entry->clip;
}

}  // namespace troupe::production
