#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/support.hpp"
#include "troupe/base/json.hpp"

// For holding a format to its page and its schema.

namespace troupe::test {

inline std::vector<std::string> json_examples_in(const std::string& path) {
  const std::string page = read_bytes(path);
  constexpr std::string_view opening = "```json\n";
  std::vector<std::string> examples;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    examples.push_back(page.substr(at, page.find("```", at) - at));
  }
  return examples;
}

/// By the exit status of Debian's python3-jsonschema, which also checks the schema itself.
inline bool fits_schema(const std::string& schema, const std::vector<std::string>& texts) {
  const TemporaryFolder folder;
  std::vector<std::string> words{"/usr/bin/python3", "-m", "jsonschema", schema};
  for (const std::string& text : texts) {
    words.insert(words.end(), {"--instance", (folder / std::to_string(words.size())).string()});
    write_bytes(words.back(), text);
  }
  return run_program(std::move(words)).status == 0;
}

/// Adds the name of every member, but for the `extras` and what they hold.
inline void collect_names(const Json& json, const std::set<std::string>& extras,
                          std::set<std::string>& names) {
  if (const Json::Array* array = json.array()) {
    for (const Json& element : *array) collect_names(element, extras, names);
  } else if (const Json::Object* object = json.object()) {
    for (const JsonMember& member : *object) {
      if (extras.contains(member.name)) continue;
      names.insert(member.name);
      collect_names(member.value, extras, names);
    }
  }
}

}  // namespace troupe::test
