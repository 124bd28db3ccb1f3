#include "media/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace troupe::media {
namespace {

constexpr int first_file = STDERR_FILENO + 1;

// Starts ffmpeg with `descriptors[n]` as its descriptor n. Returns 0, or an `errno` value.
int spawn(const std::vector<int>& descriptors, std::vector<std::string> arguments, pid_t& process) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // Each is first copied above all the numbers to be filled, so that filling one cannot close another.
  const auto count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    if (!copies.emplace_back(::fcntl(descriptor, F_DUPFD_CLOEXEC, count))) return errno;
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int n = 0; n < count; ++n) posix_spawn_file_actions_adddup2(&actions, copies[n].number(), n);
  const int error = posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::string Ffmpeg::file(int index) {
  return fmt::format("/dev/fd/{}", first_file + index);
}

Result<std::unique_ptr<Ffmpeg>> Ffmpeg::start(const Job& job) {
  Result<ScratchFile> messages = ScratchFile::create();
  if (!messages) return failure(messages.error());
  std::array<int, 2> pipe{};
  if (::pipe2(pipe.data(), O_CLOEXEC) != 0)
    return system_failure(job.subject, "ffmpeg cannot be started", errno);
  const Descriptor its_input(pipe[0]);
  auto ffmpeg = std::make_unique<Ffmpeg>(job, std::move(*messages));
  ffmpeg->input_ = Descriptor(pipe[1]);

  std::vector<int> descriptors{its_input.number(), ffmpeg->messages_.descriptor(),
                               ffmpeg->messages_.descriptor()};
  descriptors.insert(descriptors.end(), job.files.begin(), job.files.end());
  pid_t process = 0;
  const int error = spawn(descriptors, job.arguments, process);
  if (error == ENOENT) {
    return file_failure(job.subject,
                        fmt::format("the ffmpeg program is needed to {}, and was not found", job.purpose),
                        "install ffmpeg, or add its folder to PATH");
  }
  if (error != 0) return system_failure(job.subject, "ffmpeg cannot be started", error);
  ffmpeg->process_ = process;
  return ffmpeg;
}

Result<void> Ffmpeg::run(const Job& job) {
  return start(job).and_then([](const std::unique_ptr<Ffmpeg>& ffmpeg) { return ffmpeg->finish(); });
}

Ffmpeg::Ffmpeg(const Job& job, ScratchFile messages)
    : subject_(job.subject), purpose_(job.purpose), messages_(std::move(messages)) {}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  wait();
}

Result<void> Ffmpeg::send(std::string_view bytes) {
  if (write_all(input_.number(), bytes) == 0) return {};
  return failed(wait());
}

Result<void> Ffmpeg::finish() {
  const int status = wait();
  if (status == 0) return {};
  return failed(status);
}

int Ffmpeg::wait() {
  input_ = Descriptor();
  if (process_ == 0) return W_EXITCODE(1, 0);
  int status = 0;
  while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = 0;
  return status;
}

// Its first message names the cause; the rest are consequences.
tl::unexpected<Diagnostic> Ffmpeg::failed(int status) const {
  constexpr std::uint64_t longest = 200;
  std::string reason(std::min(messages_.size(), longest), ' ');
  if (!messages_.read(0, std::as_writable_bytes(std::span(reason)))) reason.clear();
  reason.resize(std::min(reason.find('\n'), reason.size()));
  if (reason.starts_with("/dev/fd/") || reason.starts_with('[')) {
    reason.erase(0, reason.find(reason[0] == '[' ? ']' : ':') + 2);  // A name that means nothing to the user.
  }
  if (reason.find("not on whitelist") != std::string::npos) reason = "it is some other kind of file";
  if (reason.find("does not contain any stream") != std::string::npos) reason = "it has no sound";
  if (WIFSIGNALED(status)) reason = fmt::format("it was ended by signal {}", WTERMSIG(status));
  if (reason.empty()) reason = fmt::format("it stopped early with status {}", WEXITSTATUS(status));
  return file_failure(subject_, fmt::format("ffmpeg could not {} ({})", purpose_, reason));
}

}  // namespace troupe::media
