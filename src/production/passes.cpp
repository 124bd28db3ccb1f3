#include "production/passes.hpp"

#include "devices/live_voice.hpp"

namespace troupe::production {
namespace {

class TakePass final : public devices::Pass {
 public:
  TakePass(const Take& take, devices::Microphone* microphone)
      : inputs_(take.script().inputs), run_(take), microphone_(microphone) {
    if (microphone == nullptr || take.actor() == nullptr) return;
    // A sheet's settings were checked when it was loaded.
    voice_.emplace(
        devices::LiveVoice::create(take.actor()->character.sheet(), devices::Microphone::format).value());
  }

  devices::Moment at(Time time) override {
    const auto advance = [&](Time to) { run_.advance(reached_ = std::max(reached_, to)); };
    if (voice_) voice_->speak(microphone_->read(heard_), time, run_.performer(), advance);
    advance(time);
    for (; !inputs_.empty() && inputs_.front().time <= time; inputs_ = inputs_.subspan(1)) {
      if (inputs_.front().options.start > Time{}) ++cuts_;
    }
    return {time, run_.performer(), run_.frame(), cuts_};
  }

 private:
  std::span<const Script::Input> inputs_;  // Those still to come.
  std::int64_t cuts_ = 0;
  Take::Run run_;
  Time reached_;
  devices::Microphone* microphone_;
  std::int64_t heard_ = 0;
  std::optional<devices::LiveVoice> voice_;
};

}  // namespace

std::unique_ptr<devices::Pass> pass_through(const Take& take, devices::Microphone* microphone) {
  return std::make_unique<TakePass>(take, microphone);
}

}  // namespace troupe::production
