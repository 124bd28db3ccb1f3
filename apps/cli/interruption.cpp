#include "interruption.hpp"

#include <atomic>

namespace troupe::cli {
namespace {

std::atomic<int> caught = 0;

}  // namespace

Interruption::Interruption() {
  caught = 0;
  struct sigaction holding {};
  holding.sa_handler = [](int signal) { caught = signal; };
  holding.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    sigaction(signals[i], nullptr, &before_[i]);
    // `nohup` means what it says, but a shell ignores SIGINT in every job that a script puts in the
    // background.
    if (before_[i].sa_handler != SIG_IGN || signals[i] == SIGINT) sigaction(signals[i], &holding, nullptr);
  }
}

Interruption::~Interruption() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &before_[i], nullptr);
  // There would be nothing to resume after Ctrl-Z.
  if (caught != 0 && !is_excused_) std::raise(caught == SIGTSTP ? SIGINT : caught.load());
}

bool Interruption::has_come() {
  return caught != 0;
}

}  // namespace troupe::cli
