#include "devices/vector/ini.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/trimmed.hpp"

namespace troupe::devices::vector {
namespace {

bool starts_comment(char letter) {
  return letter == '#' || letter == ';';
}

/// Text that is pasted from a web page has no-break spaces, which the Python SDK strips too.
std::string_view stripped(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  text = trimmed(text);
  while (text.starts_with(no_break_space)) text = trimmed(text.substr(no_break_space.size()));
  while (text.ends_with(no_break_space)) text = trimmed(text.substr(0, text.size() - no_break_space.size()));
  return text;
}

/// Without its quotes, or else without the comment that follows it.
std::string_view value_in(std::string_view text) {
  text = stripped(text);
  if (text.find_first_of("\"'`") == 0) {
    if (const std::size_t end = text.find(text[0], 1); end != std::string_view::npos)
      return text.substr(1, end - 1);
  }
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (starts_comment(text[at]) && (text[at - 1] == ' ' || text[at - 1] == '\t'))
      return stripped(text.substr(0, at));
  }
  return text;
}

IniSection& section_named(std::string_view name, std::vector<IniSection>& sections) {
  for (IniSection& section : sections) {
    if (equal_ignoring_case(section.name, name)) return section;
  }
  return sections.emplace_back(IniSection{std::string(name)});
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

}  // namespace

Result<std::vector<IniSection>> parse_ini(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  std::vector<IniSection> sections{{"DEFAULT"}};
  IniSection* section = nullptr;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = stripped(take_line(rest));
    if (line.empty() || starts_comment(line[0])) continue;
    const std::size_t mark = line.find_first_of(line[0] == '[' ? "]" : "=:");
    const std::string place = fmt::format("line {}", number);
    if (mark == std::string_view::npos)
      return failure(place, "this is neither [SECTION] nor KEY = VALUE", "start a comment with #");
    if (line[0] == '[') {
      section = &section_named(stripped(line.substr(1, mark - 1)), sections);
    } else if (section != nullptr) {
      section->values[lower_case(stripped(line.substr(0, mark)))] = value_in(line.substr(mark + 1));
    } else {
      return failure(place, "this value is in no section", "put the robot's [SERIAL] on a line above it");
    }
  }
  const IniSection defaults = sections.front();
  sections.erase(sections.begin());
  for (IniSection& each : sections) each.values.insert(defaults.values.begin(), defaults.values.end());
  return sections;
}

}  // namespace troupe::devices::vector
