#include "studio/playings.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "calls/call.hpp"
#include "console.hpp"
#include "devices/interruption.hpp"
#include "studio/devices.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto between_pings = 500ms;
/// A page that is only busy, as with a large avatar, answers within this.
constexpr auto longest_silence = 5s;
/// For the page to hear of the start, and get its own first sound to the speakers.
constexpr auto notice = 150ms;

double unix_time_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

/// For when there may be no page to hear them.
void print_errors(const Report& report) {
  for (const Diagnostic& item : report.items) {
    if (item.severity == Severity::error) print_error(to_string(item) + "\n");
  }
}

}  // namespace

/// Its own thread uses `is_stopped` and nothing else.
struct Playings::Playing {
  void send(const Json::Object& message) const {
    if (socket) socket->send(to_compact_text(message));
  }

  /// Stops it, if it has not ended, and has the last word.
  void end(const Report& report = {}) {
    is_stopped = true;
    send({{"type", "end"}, {"report", studio::to_json(report)}});
    if (socket) std::exchange(socket, nullptr)->close();
  }

  std::shared_ptr<net::WebSocket> socket;  ///< Null once it has been ended.
  net::Clock::time_point last_heard;
  std::atomic<bool> is_stopped = false;
  std::future<void> thread;
};

Playings::Playings(net::EventLoop& loop, std::filesystem::path folder)
    : loop_(loop), folder_(std::move(folder)) {}

Playings::~Playings() {
  const devices::Interruption by_a_second_ctrl_c;
  stop_all();
  for (const auto& playing : begun_) playing->thread.wait();
}

void Playings::accept(std::shared_ptr<net::WebSocket> socket) {
  const auto playing = std::make_shared<Playing>();
  playing->socket = std::move(socket);
  listen(playing);
}

void Playings::stop_all() {
  for (const auto& playing : begun_) playing->is_stopped = true;
}

void Playings::listen(const std::shared_ptr<Playing>& playing) {
  using Arrival = net::WebSocket::Arrival;
  playing->socket->receive(limits::file_bytes, [this, playing](Arrival arrival, std::string_view frame) {
    if (arrival == Arrival::too_large) return playing->end({{{.cause = "the score is too large to send"}}});
    if (arrival != Arrival::frame || !playing->socket) return playing->end();
    playing->last_heard = net::Clock::now();
    if (!playing->thread.valid()) {
      begin(playing, std::string(frame));
    } else if (frame == R"("stop")") {
      playing->is_stopped = true;
    }
    listen(playing);
  });
}

void Playings::watch(const std::shared_ptr<Playing>& playing) {
  if (playing->is_stopped) return;
  if (net::Clock::now() - playing->last_heard > longest_silence)
    return playing->end({{{.cause = "the page stopped answering", .remedy = "press Play again"}}});
  playing->send({{"type", "ping"}});
  loop_.post_at(net::Clock::now() + between_pings, [this, playing] { watch(playing); });
}

void Playings::begin(const std::shared_ptr<Playing>& playing, std::string order) {
  std::erase_if(begun_,
                [](const auto& each) { return each->thread.wait_for(0s) == std::future_status::ready; });
  for (const auto& earlier : begun_) {
    if (earlier->is_stopped) continue;
    earlier->end({{{.cause = "another tab has taken them", .remedy = "press Play again to have them back"}}});
  }

  // The thread must not own what owns it.
  const auto on_loop = [this, weak = std::weak_ptr(playing)](std::function<void(Playing&)> task) {
    loop_.post([weak, task = std::move(task)] {
      if (const auto alive = weak.lock()) task(*alive);
    });
  };
  const auto announce = [on_loop](Time run_up, const Report& report) {
    const Json::Object message{{"type", "start"},
                               {"now_ms", unix_time_ms()},
                               {"in_ms", (milliseconds(notice.count()) + run_up).ms()},
                               {"report", studio::to_json(report)}};
    on_loop([message](Playing& own) { own.send(message); });
    std::this_thread::sleep_for(notice);
  };
  const auto play = [this, &is_stopped = playing->is_stopped, on_loop, announce, order = std::move(order)] {
    const std::scoped_lock turn(devices_);
    const devices::Interruption until_all_is_told;
    const auto should_stop = [&] { return is_stopped || devices::Interruption::held() != 0; };
    Report report = should_stop() ? Report() : play_order(order, folder_, announce, should_stop);
    if (should_stop()) print_errors(report);
    // Otherwise a page that loops would start them again as soon as the studio was resumed.
    if (devices::Interruption::held() != 0)
      report.items.push_back({.cause = "the studio was interrupted", .remedy = "press Play again"});
    on_loop([report](Playing& own) { own.end(report); });
  };
  playing->thread = std::async(std::launch::async, play);
  begun_.push_back(playing);
  watch(playing);
}

}  // namespace troupe::cli
