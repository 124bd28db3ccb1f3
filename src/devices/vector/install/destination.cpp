#include "devices/vector/install/destination.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "base/percent.hpp"
#include "devices/vector/robot_clips.hpp"
#include "disk/files.hpp"
#include "disk/system.hpp"

namespace troupe::devices::vector {
namespace {

namespace fs = std::filesystem;

/// The names on a web server's page for a folder. Those of folders end in a slash.
std::set<std::string> names_linked_in(std::string_view page) {
  constexpr std::string_view opening = "href=\"";
  std::set<std::string> names;
  for (std::size_t at = 0; (at = page.find(opening, at)) != std::string_view::npos;) {
    at += opening.size();
    const std::string link = percent_decoded(page.substr(at, page.find('"', at) - at));
    if (link.size() < 2) continue;
    const std::string name = link.substr(link.rfind('/', link.size() - 2) + 1);
    if (name[0] != '.' && name[0] != '?') names.insert(name);
  }
  return names;
}

/// Whether the firmware does not offer this at all.
bool is_lasting_refusal(int status) {
  return status == 401 || status == 403 || status == 405 || status == 501;
}

class RobotDestination final : public Destination {
 public:
  explicit RobotDestination(UnlockedRobot robot) : robot_(std::move(robot)) {}

  [[nodiscard]] bool is_robot() const override { return true; }
  [[nodiscard]] bool is_readable() const override { return is_readable_; }

  [[nodiscard]] fs::path backup_folder() const override {
    const char* named = std::getenv("XDG_STATE_HOME");
    const fs::path state = named != nullptr && *named == '/' ? named : home_folder() / ".local/state";
    return state / "troupe/robots" / console_word(robot_.identity());
  }

  Result<std::optional<std::string>> read(const std::string& path, Report& report) override {
    return robot_.get(path).and_then([&](HttpReply&& reply) -> Result<std::optional<std::string>> {
      if (reply.is_success()) return std::move(reply.body);
      if (reply.status == 404) return std::nullopt;
      if (!is_lasting_refusal(reply.status)) {
        return failure("", fmt::format("the robot failed to read {} (HTTP {})", path, reply.status),
                       "try again, or restart it");
      }
      if (std::exchange(is_readable_, false)) {
        report.warn({},
                    fmt::format("the robot does not let its files be read (HTTP {}), so only a group that "
                                "you have a copy of can be backed up",
                                reply.status));
      }
      return std::nullopt;
    });
  }

  std::vector<std::string> list(const std::string& folder) override {
    constexpr int deepest = 3;
    std::vector<std::string> files;
    add_files(folder, deepest, files);
    return files;
  }

  Result<void> write(const std::string& path, std::string_view bytes) override {
    return robot_.put(path, bytes);
  }

  Result<bool> remove(const std::string& path, Report& report) override {
    return robot_.remove(path).map([&](bool is_gone) {
      if (!is_gone) {
        report.warn({}, fmt::format("the robot would not delete {}{}", resource_folder, path),
                    "run `mount -o rw,remount /` there over SSH and undo again, or delete it yourself");
      }
      return is_gone;
    });
  }

 private:
  void add_files(const std::string& folder, int depth, std::vector<std::string>& files) const {
    const Result<HttpReply> page = robot_.get(folder);
    if (!page || !page->is_success()) return;
    for (const std::string& name : names_linked_in(page->body)) {
      if (!name.ends_with('/')) {
        files.push_back(folder + name);
      } else if (depth > 1) {
        add_files(folder + name, depth - 1, files);
      }
    }
  }

  UnlockedRobot robot_;
  bool is_readable_ = true;
};

class FolderDestination final : public Destination {
 public:
  explicit FolderDestination(fs::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] bool is_robot() const override { return false; }

  [[nodiscard]] fs::path backup_folder() const override { return folder_ / "troupe-backup"; }

  Result<std::optional<std::string>> read(const std::string& path, Report& /*report*/) override {
    if (std::error_code error; !fs::exists(folder_ / path, error) && !error) return std::nullopt;
    return read_file(folder_ / path).map([](std::string&& bytes) { return std::optional(bytes); });
  }

  std::vector<std::string> list(const std::string& folder) override {
    Report ignored;
    std::vector<std::string> files;
    for (const fs::path& file : list_files(folder_ / folder, ignored).value_or(std::vector<fs::path>()))
      files.push_back(folder + file.lexically_relative(folder_ / folder).generic_string());
    return files;
  }

  Result<void> write(const std::string& path, std::string_view bytes) override {
    return write_file(folder_ / path, bytes);
  }

  Result<bool> remove(const std::string& path, Report& /*report*/) override {
    std::error_code error;
    fs::remove(folder_ / path, error);
    if (error) return system_failure(folder_ / path, "cannot be removed", error.value());
    // Only a folder that is left empty goes.
    fs::path parent = fs::path(path).parent_path();
    while (!parent.empty() && !fs::is_symlink(folder_ / parent, error) && fs::remove(folder_ / parent, error))
      parent = parent.parent_path();
    return true;
  }

 private:
  fs::path folder_;
};

}  // namespace

std::unique_ptr<Destination> robot_destination(UnlockedRobot robot) {
  return std::make_unique<RobotDestination>(std::move(robot));
}

std::unique_ptr<Destination> folder_destination(fs::path folder) {
  return std::make_unique<FolderDestination>(std::move(folder));
}

}  // namespace troupe::devices::vector
