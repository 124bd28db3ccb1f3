#include "troupe/base/diagnostic.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace troupe {

std::string to_string(const Diagnostic& diagnostic) {
  constexpr std::array<const char*, 3> severities = {"note: ", "warning: ", "error: "};
  std::string line;
  if (!diagnostic.file.empty()) line += diagnostic.file + ": ";
  if (!diagnostic.place.empty()) line += diagnostic.place + ": ";
  line += severities[static_cast<std::size_t>(diagnostic.severity)] + diagnostic.cause;
  if (!diagnostic.remedy.empty()) line += "; " + diagnostic.remedy;
  return printable(line);
}

tl::unexpected<Diagnostic> failure(std::string place, std::string cause, std::string remedy) {
  return failure({Severity::error, {}, std::move(place), std::move(cause), std::move(remedy)});
}

tl::unexpected<Diagnostic> failure(Diagnostic diagnostic) {
  return tl::make_unexpected(std::move(diagnostic));
}

void Report::note(std::string place, std::string cause, std::string remedy) {
  items.push_back({Severity::note, {}, std::move(place), std::move(cause), std::move(remedy)});
}

void Report::warn(std::string place, std::string cause, std::string remedy) {
  items.push_back({Severity::warning, {}, std::move(place), std::move(cause), std::move(remedy)});
}

void Report::error(std::string place, std::string cause, std::string remedy) {
  items.push_back({Severity::error, {}, std::move(place), std::move(cause), std::move(remedy)});
}

std::size_t Report::count(Severity severity) const {
  return std::count_if(items.begin(), items.end(),
                       [&](const Diagnostic& item) { return item.severity == severity; });
}

}  // namespace troupe
