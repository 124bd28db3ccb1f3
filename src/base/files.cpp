#include "base/files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace troupe {

FileReader Files::reader_beside(const std::string& file) const {
  return [this, file](std::string_view relative) { return read(paths::beside(file, relative)); };
}

void warn_of(Report& report, Diagnostic failure, std::string_view outcome) {
  failure.severity = Severity::warning;
  failure.cause += fmt::format(", so {}", outcome);
  report.items.push_back(std::move(failure));
}

namespace paths {
namespace {

std::size_t start_of_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string_view::npos || name == ".." ? name.size() : dot;
}

std::vector<std::string_view> normal_names(std::string_view path) {
  std::vector<std::string_view> names;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (!name.empty() && name != ".") {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

std::string parent(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  const std::size_t last = path.find_last_not_of('/', slash);
  return last == std::string_view::npos ? "/" : std::string(path.substr(0, last + 1));
}

std::string filename(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string stem(std::string_view path) {
  const std::string name = filename(path);
  return name.substr(0, start_of_extension(name));
}

std::string extension(std::string_view path) {
  const std::string name = filename(path);
  return lower_case(name.substr(start_of_extension(name)));
}

std::string join(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.starts_with('/')) return std::string(path);
  return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", path);
}

std::string normal(std::string_view path) {
  return fmt::format("{}{}", path.starts_with('/') ? "/" : "", fmt::join(normal_names(path), "/"));
}

std::string relative(std::string_view path, std::string_view folder) {
  const std::vector<std::string_view> to = normal_names(path);
  const std::vector<std::string_view> from = normal_names(folder);
  const auto fork = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
  std::vector<std::string_view> way(static_cast<std::size_t>(from.end() - fork.first), "..");
  way.insert(way.end(), fork.second, to.end());
  return way.empty() ? "." : fmt::format("{}", fmt::join(way, "/"));
}

std::string beside(std::string_view file, std::string_view relative) {
  return normal(join(parent(file), relative));
}

std::string between(std::string_view from, std::string_view to) {
  return relative(to, parent(from));
}

std::string with_forward_slashes(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

bool Order::operator()(std::string_view a, std::string_view b) const {
  const auto rank = [](char letter) { return letter == '/' ? -1 : static_cast<unsigned char>(letter); };
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                      [&](char x, char y) { return rank(x) < rank(y); });
}

}  // namespace paths
}  // namespace troupe
