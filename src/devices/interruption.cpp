#include "devices/interruption.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace troupe::devices {
namespace {

using Handler = void (*)(int);

constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGPIPE};

std::mutex counting;
int holders = 0;
std::atomic<pid_t> holding_process = 0;
std::atomic<int> caught = 0;

void hold(int signal) {
  if (::getpid() != holding_process) {
    // A forked child has this handler, but none of the devices.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  } else if (caught == 0 || caught == SIGTSTP) {
    caught = signal;  // An end outranks a pause.
  }
}

void swap_handlers(Handler present, Handler wanted) {
  for (const int signal : signals) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != present) continue;
    action.sa_handler = wanted;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

Interruption::Interruption() {
  const std::scoped_lock lock(counting);
  if (holding_process.exchange(::getpid()) != ::getpid()) caught = holders = 0;
  ++holders;
  swap_handlers(SIG_DFL, hold);
}

Interruption::~Interruption() {
  std::unique_lock lock(counting);
  if (holding_process != ::getpid() || --holders > 0) return;
  swap_handlers(hold, SIG_DFL);
  const int signal = caught.exchange(0);
  lock.unlock();
  if (signal != 0) std::raise(signal);
}

int Interruption::held() {
  return caught;
}

void Interruption::replace_with(int signal) {
  caught = signal;
}

}  // namespace troupe::devices
