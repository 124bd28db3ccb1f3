#include "disk/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/text.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

fs::path scratch_folder() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  return error ? "/tmp" : folder;
}

int write_every_byte(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

}  // namespace

tl::unexpected<Diagnostic> file_failure(const fs::path& file, std::string cause, std::string remedy) {
  return failure({.file = file.string(), .cause = std::move(cause), .remedy = std::move(remedy)});
}

tl::unexpected<Diagnostic> system_failure(const fs::path& file, std::string_view what, int error) {
  return file_failure(file, fmt::format("{}: {}", what, lower_case(std::generic_category().message(error))));
}

std::string extension_of(const fs::path& path) {
  return lower_case(path.extension().string());
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

int write_all(int descriptor, std::string_view bytes) {
  // A library may not change how the program handles SIGPIPE, so it is held back, and taken if it came.
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const int error = write_every_byte(descriptor, bytes);
  if (error == EPIPE) {
    const timespec at_once{};
    sigtimedwait(&broken_pipe, nullptr, &at_once);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return error;
}

Result<ScratchFile> ScratchFile::create() {
  std::string name = (scratch_folder() / "troupe-XXXXXX").string();
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file) {
    const int error = errno;
    return system_failure(scratch_folder(), "cannot hold a working file", error);
  }
  ::unlink(name.c_str());
  return ScratchFile(std::move(file));
}

Result<void> ScratchFile::append(std::string_view bytes) const {
  const int error = write_all(descriptor(), bytes);
  if (error != 0) return system_failure(scratch_folder(), "cannot hold a working file", error);
  return {};
}

Result<void> ScratchFile::read(std::uint64_t offset, std::span<std::byte> out) const {
  while (!out.empty()) {
    const ssize_t got = ::pread(descriptor(), out.data(), out.size(), static_cast<off_t>(offset));
    const int error = got < 0 ? errno : EIO;
    if (error == EINTR) continue;
    if (got <= 0) return system_failure(scratch_folder(), "lost a working file", error);
    out = out.subspan(static_cast<std::size_t>(got));
    offset += static_cast<std::uint64_t>(got);
  }
  return {};
}

std::uint64_t ScratchFile::size() const {
  struct stat status {};
  return ::fstat(descriptor(), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

}  // namespace troupe
