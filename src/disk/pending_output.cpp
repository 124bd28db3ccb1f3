#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <random>
#include <utility>

#include "base/numbers.hpp"
#include "disk/files.hpp"
#include "disk/system.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unwritable = "cannot be written";
constexpr mode_t before_umask = 0666;
constexpr const char* own_descriptors = "/proc/self/fd";

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// The number in a path such as /dev/fd/1, to which /dev/stdout links.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(folder_of(path), own_descriptors, ignored)) return std::nullopt;
  return number_in<int>(path.filename().string());
}

// Where a chain of links ends, whether or not anything is there yet.
Result<fs::path> follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path end = path;
  for (int links = 0; links < most_links; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(end, not_a_link);
    if (not_a_link || descriptor_named(end)) return end;
    end = end.parent_path() / target;
  }
  return system_failure(path, unwritable, ELOOP);
}

// Its length does not depend on the target's, which may already be the longest allowed.
fs::path temporary_beside(const fs::path& target) {
  std::random_device random;
  return folder_of(target) / fmt::format(".troupe-{:08x}{:08x}.tmp", random(), random());
}

// Makes a rename survive a power cut. Not every file system can, and the output is whole either way.
void sync_folder(const fs::path& folder) {
  const Descriptor handle(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (handle) ::fsync(handle.number());
}

}  // namespace

Result<PendingOutput> PendingOutput::open(const fs::path& path) {
  const Result<fs::path> target = follow_links(path);
  if (!target) return failure(target.error());
  if (path.empty()) return failure("", "the output's name is empty");
  struct stat existing {};
  const bool exists = ::stat(target->c_str(), &existing) == 0;
  if (!exists && errno != ENOENT) return system_failure(path, unwritable, errno);
  if (S_ISDIR(existing.st_mode) || !target->has_filename()) {
    return file_failure(path, "is a folder, not a file", "add a file name");
  }

  PendingOutput output;
  output.path_ = path;
  const std::optional<int> inherited = descriptor_named(*target);
  if (inherited || (exists && !S_ISREG(existing.st_mode))) {
    // An inherited descriptor is shared rather than reopened, so that the shell's >> still appends.
    output.descriptor_ = inherited ? ::fcntl(*inherited, F_DUPFD_CLOEXEC, 0)
                                   : ::open(target->c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (output.descriptor_ < 0) return system_failure(path, unwritable, errno);
    return output;
  }

  // A rename would replace a read-only file without complaint.
  if (exists && ::access(target->c_str(), W_OK) != 0) return system_failure(path, unwritable, errno);
  output.target_ = *target;
  const Result<void> opened = output.make_folders().and_then([&] { return output.open_temporary(); });
  if (!opened) return failure(opened.error());
  if (exists) {
    // Only root may give a file away, and some file systems have no permissions: neither is a failure.
    [[maybe_unused]] const int ignored = ::fchown(output.descriptor_, existing.st_uid, existing.st_gid);
    ::fchmod(output.descriptor_, existing.st_mode & ACCESSPERMS);
  }
  return output;
}

Result<void> PendingOutput::make_folders() {
  fs::path folder;
  for (const fs::path& part : target_.parent_path()) {
    folder /= part;
    std::error_code error;
    if (fs::is_directory(folder, error)) continue;
    if (fs::create_directory(folder, error)) made_folders_.push_back(folder);
    if (error) return system_failure(path_, "cannot be given its folder", error.value());
  }
  return {};
}

// Where the system allows, the file has no name until it is closed, so even a killed program leaves nothing.
Result<void> PendingOutput::open_temporary() {
  if (::access(own_descriptors, F_OK) == 0) {
    descriptor_ = ::open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, before_umask);
    if (descriptor_ >= 0) return {};
  }
  const fs::path name = temporary_beside(target_);
  descriptor_ = ::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, before_umask);
  if (descriptor_ < 0) return system_failure(path_, unwritable, errno);
  temporary_ = name;
  return {};
}

PendingOutput::PendingOutput(PendingOutput&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::exchange(other.target_, {})),
      temporary_(std::exchange(other.temporary_, {})),
      made_folders_(std::exchange(other.made_folders_, {})),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

PendingOutput::~PendingOutput() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
  for (; !made_folders_.empty(); made_folders_.pop_back()) ::rmdir(made_folders_.back().c_str());
}

Result<void> PendingOutput::write(std::string_view bytes) {
  const int error = write_all(descriptor_, bytes);
  if (error == 0) return {};
  ::close(std::exchange(descriptor_, -1));  // What is there is not whole, and must never be committed.
  if (!temporary_.empty()) ::unlink(std::exchange(temporary_, {}).c_str());
  return system_failure(path_, unwritable, error);
}

Result<void> PendingOutput::close() {
  const Descriptor file(std::exchange(descriptor_, -1));
  if (!file || target_.empty()) return {};
  if (::fsync(file.number()) != 0 && errno != EINVAL) {
    const int error = errno;
    if (!temporary_.empty()) ::unlink(std::exchange(temporary_, {}).c_str());
    return system_failure(path_, unwritable, error);
  }
  if (!temporary_.empty()) return {};

  const std::string nameless = fmt::format("{}/{}", own_descriptors, file.number());
  const fs::path name = temporary_beside(target_);
  if (::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    return system_failure(path_, unwritable, errno);
  }
  temporary_ = name;
  return {};
}

Result<void> PendingOutput::commit() {
  if (Result<void> closed = close(); !closed || target_.empty()) return closed;
  if (temporary_.empty()) return file_failure(path_, "was not written whole, so it is left as it was");
  if (::rename(temporary_.c_str(), target_.c_str()) != 0) return system_failure(path_, unwritable, errno);
  sync_folder(folder_of(target_));
  target_.clear();
  temporary_.clear();
  made_folders_.clear();
  return {};
}

}  // namespace troupe
