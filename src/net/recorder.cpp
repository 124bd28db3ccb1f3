#include "net/recorder.hpp"

namespace troupe::net {

Recorder::Recorder(world::World& world, Storage& storage, EventLoop& loop,
                   std::function<void(const Diagnostic&)> warn)
    : world_(world), storage_(storage), loop_(loop), warn_(std::move(warn)) {
  record_all_in_a_while();
}

Recorder::~Recorder() {
  disk_.stop();
  thread_.join();
}

void Recorder::record_all_in_a_while() {
  loop_.post_at(Clock::now() + period, [this] {
    is_all_due_ = true;
    record();
    record_all_in_a_while();
  });
}

void Recorder::record() {
  // Storage that has failed is tried again only once in each period.
  if (is_busy_ || (is_failing_ && !is_all_due_)) return;
  const bool is_all = std::exchange(is_all_due_, false);
  const auto as_of = is_all ? std::optional(Clock::now()) : std::nullopt;
  std::optional<world::Changes> taken = world_.take_changes(is_all);
  if (!taken) {
    whole_as_of_ = as_of.value_or(whole_as_of_);
    if (finished_) std::exchange(finished_, {})({});
    return;
  }
  is_busy_ = true;
  disk_.post([this, changes = std::make_shared<world::Changes>(std::move(*taken)), as_of,
              finished = std::exchange(finished_, {})] {
    const Result<void> outcome = storage_.commit(*changes);
    loop_.post([this, changes, as_of, finished, outcome] {
      settle(*changes, outcome, as_of);
      finished ? finished(outcome) : record();
    });
  });
}

void Recorder::finish(Finished finished) {
  finished_ = std::move(finished);
  is_all_due_ = true;
  record();
}

void Recorder::settle(const world::Changes& changes, const Result<void>& outcome,
                      std::optional<Clock::time_point> whole_as_of) {
  is_busy_ = false;
  const bool was_failing = std::exchange(is_failing_, !outcome);
  if (outcome) {
    whole_as_of_ = whole_as_of.value_or(whole_as_of_);
    return world_.committed(changes.serial);
  }
  world_.failed_to_commit(changes, outcome.error().cause);
  if (!was_failing && warn_) warn_(outcome.error());
}

}  // namespace troupe::net
