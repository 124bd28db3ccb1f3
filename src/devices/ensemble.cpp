#include "devices/ensemble.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

#include "base/text.hpp"
#include "devices/follow.hpp"

namespace troupe::devices {
namespace {

/// The machine's steady clock, which any thread may stop.
class RealClock final : public Clock {
 public:
  explicit RealClock(Time until_zero) : zero_(Steady::now() + std::chrono::microseconds(until_zero.us)) {}

  [[nodiscard]] Time now() const override {
    return {std::chrono::duration_cast<std::chrono::microseconds>(Steady::now() - zero_).count()};
  }

  bool wait_until(Time time) override {
    std::unique_lock lock(mutex_);
    return !stopping_.wait_until(lock, zero_ + std::chrono::microseconds(time.us),
                                 [&] { return is_stopped_; });
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    is_stopped_ = true;
    stopping_.notify_all();
  }

 private:
  using Steady = std::chrono::steady_clock;

  Steady::time_point zero_;
  std::mutex mutex_;
  std::condition_variable stopping_;
  bool is_stopped_ = false;
};

/// Stops the clock when its scope ends, as by an exception, unless it has been dismissed.
struct Stopper {
  ~Stopper() {
    if (clock != nullptr) clock->stop();
  }

  RealClock* clock;
};

struct Outcome {
  Result<void> played;
  Result<void> released;
  Report report;
};

/// The device's name stands where a file's would.
Diagnostic said_of(const std::string& name, Diagnostic diagnostic) {
  if (diagnostic.file.empty()) diagnostic.file = name;
  return diagnostic;
}

void pass_on(const std::string& name, const Report& own, Report& report) {
  for (const Diagnostic& item : own.items) report.items.push_back(said_of(name, item));
}

}  // namespace

Result<Ensemble> Ensemble::open(std::span<const Part> parts, Report& report) {
  for (const Part& part : parts) {
    const std::string name = part.choice.name();
    const auto is_same = [&](const Part& other) { return equal_ignoring_case(other.choice.name(), name); };
    if (std::count_if(parts.begin(), parts.end(), is_same) > 1)
      return failure({}, in_quotes(name) + " is named twice");
  }
  Ensemble ensemble;
  for (const auto& [choice, programme] : parts) {
    if (Interruption::held() != 0) break;
    Report own;
    auto device = choice.kind->open(choice.which, *programme, own);
    pass_on(choice.name(), own, report);
    if (!device) return failure(said_of(choice.name(), device.error()));
    const Time lead = (*device)->latency() + choice.latency;
    ensemble.members_.push_back({choice.name(), programme, std::move(*device), lead});
  }
  return ensemble;
}

Result<void> Ensemble::get_ready() {
  for (; ready_ < members_.size() && Interruption::held() == 0; ++ready_) {
    const Member& member = members_[ready_];
    if (auto ready = member.device->get_ready(); !ready) return failure(said_of(member.name, ready.error()));
  }
  return {};
}

Time Ensemble::run_up() const {
  constexpr Time starting_threads = 20_ms;
  Time longest;
  for (const Member& member : members_) longest = std::max(longest, member.lead);
  return longest + starting_threads;
}

Result<void> Ensemble::play(const std::function<bool()>& is_stopped, Report& report) && {
  if (auto ready = get_ready(); !ready) {
    members_.clear();
    return ready;
  }
  RealClock clock(run_up());
  const auto play_on = [&](Member& member) {
    const std::unique_ptr<Device> device = std::move(member.device);
    Stopper stopper{&clock};
    Outcome outcome;
    outcome.played = follow(*device, *member.programme, clock, member.lead, outcome.report);
    if (!outcome.played) clock.stop();
    outcome.released = device->release();
    if (outcome.released) stopper.clock = nullptr;
    return outcome;
  };
  bool is_stopping = Interruption::held() != 0;
  if (is_stopping) clock.stop();
  std::vector<std::future<Outcome>> threads;
  const Stopper stopper{&clock};
  threads.reserve(members_.size());
  for (Member& member : members_)
    threads.push_back(std::async(std::launch::async, play_on, std::ref(member)));

  Result<void> result;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    while (threads[i].wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
      is_stopping = is_stopping || Interruption::held() != 0 || is_stopped();
      if (is_stopping) clock.stop();
    }
    const Outcome outcome = threads[i].get();
    pass_on(members_[i].name, outcome.report, report);
    for (const Result<void>& step : {outcome.played, outcome.released}) {
      if (step) continue;
      if (!result) report.items.push_back(result.error());
      result = failure(said_of(members_[i].name, step.error()));
    }
  }
  return result;
}

}  // namespace troupe::devices
