#include "formats/table/file_names.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace troupe {

std::optional<FormatInfo> format_by_name(const std::string& path) {
  const std::string name = lower_case(paths::filename(path));
  std::optional<FormatInfo> best;
  for (const FormatInfo& format : formats()) {
    const bool fits = name.size() > format.extension.size() && name.ends_with(format.extension);
    if (fits && (!best || format.extension.size() > best->extension.size())) best = format;
  }
  return best;
}

bool has_score_extension(const std::string& path) {
  const std::optional<FormatInfo> format = format_by_name("any" + paths::extension(path));
  // macOS leaves a "._" twin beside each file that it copies to another system. MIDI in a folder is media.
  return !paths::filename(path).starts_with("._") && format && format->readable && format->name != "midi";
}

bool is_unclaimed(const Diagnostic& refusal) {
  return refusal.remedy.starts_with("the formats that can be read");
}

std::string safe_stem(std::string_view name) {
  constexpr std::size_t longest = 200;
  constexpr std::string_view reserved = R"(/\:*?"<>|%)";
  std::string stem(name.substr(0, longest));
  std::replace_if(
      stem.begin(), stem.end(),
      [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || reserved.find(c) != std::string_view::npos;
      },
      '_');
  if (stem.empty() || stem.front() == '.') stem.insert(stem.begin(), '_');
  return stem;
}

}  // namespace troupe
