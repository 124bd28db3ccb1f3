#include "load.hpp"

#include <numbers>

#include "net/clock.hpp"
#include "net/token.hpp"
#include "net/worker.hpp"
#include "node.hpp"

namespace troupe::chaos {
namespace {

using namespace std::chrono_literals;
using net::Clock;
namespace request = world::request;

constexpr std::size_t walker_count = 30;
constexpr std::size_t most_living = 100;
constexpr double lap_seconds = 30;

world::Coordinates on_ring(double laps, double radius_m) {
  const double angle = 2 * std::numbers::pi * laps;
  return {radius_m * std::cos(angle), 0, radius_m * std::sin(angle)};
}

std::string place_of(std::size_t walker) {
  const double laps = std::fmod(net::system_time().seconds() / lap_seconds, 1);
  return world::position_data(on_ring(laps + static_cast<double>(walker) / walker_count, ring_m));
}

}  // namespace

std::string token_for(const std::string& type, const std::string& id) {
  return net::sign_token({.type = type, .id = id, .expiry = net::system_time() + 86'400'000_ms}, secret);
}

Load::Load(const std::vector<std::string>& urls, unsigned seed) : random_(seed) {
  test::Worker founder({urls[0], token_for("writer", "founder")});
  while (history_.walkers.size() < walker_count) {
    schema::Entity entity = test::persistent_note("writer", "0");
    entity.components[world::component::position] = place_of(history_.walkers.size());
    written_at_[history_.walkers.emplace_back(founder.create(entity))] = {};
  }
  for (std::size_t index = 0; index < writer_count; ++index) {
    const std::string id = fmt::format("writer{}", index);
    writers_.push_back(
        {id, test::must(net::Client::connect({urls[index % urls.size()], token_for("writer", id)}))});
  }
  thread_ = std::thread([this] { run(); });
}

bool Load::has_written_all_since(Clock::time_point when) {
  const std::lock_guard lock(mutex_);
  return std::all_of(written_at_.begin(), written_at_.end(),
                     [&](const auto& each) { return each.second > when; });
}

const History& Load::finish() {
  if (!is_finishing_.exchange(true)) thread_.join();
  return history_;
}

void Load::run() {
  const auto is_waiting = [](const Writer& writer) { return !writer.pending.empty(); };
  while (!is_finishing_ || std::any_of(writers_.begin(), writers_.end(), is_waiting)) {
    std::this_thread::sleep_for(50ms);
    for (Writer& writer : writers_) {
      for (const world::Op& op : writer.client.poll()) {
        if (const auto* response = std::get_if<world::op::Response>(&op)) take(writer, *response);
      }
      if (is_finishing_ || !writer.client.is_connected()) continue;
      for (std::size_t walker = 0; walker < walker_count; ++walker) walk(writer, walker);
      if (random_() % 12 == 0) create_or_delete(writer);
    }
  }
}

void Load::walk(Writer& writer, std::size_t walker) {
  const EntityId id = history_.walkers[walker];
  if (writer.client.authority(id, test::note) == world::Authority::none) return;
  writer.client.send(request::Update{0, id, world::component::position, {place_of(walker)}});
  if (Clock::now() < writer.free_at[id]) return;

  const std::size_t seen =
      std::stoul(std::string(wire::bytes_of(writer.client.components(id)->at(test::note), 1)));
  const std::size_t own = writer.last_acknowledged[id];  // After a gap, the view may be behind that.
  const std::size_t parent = history_.writes[own].depth > history_.writes[seen].depth ? own : seen;
  const std::size_t index = history_.writes.size();
  history_.writes.push_back({id, writer.id, parent, history_.writes[parent].depth + 1});
  const request::Update update{0, id, test::note, {test::text_data(std::to_string(index))}};
  writer.pending[writer.client.ask(update)] = {Pending::Kind::write, index, Clock::now()};
  writer.free_at[id] = Clock::time_point::max();
}

void Load::create_or_delete(Writer& writer) {
  if (living_.size() > random_() % most_living) {
    std::swap(living_[random_() % living_.size()], living_.back());
    History::Life& life = history_.lives[living_.back()];
    life.is_doomed = true;
    writer.pending[writer.client.ask(request::Delete{0, life.entity})] = {Pending::Kind::remove,
                                                                          living_.back()};
    return living_.pop_back();
  }
  schema::Entity entity = test::persistent_note("nobody", fmt::format("life {}", history_.lives.size()));
  std::uniform_real_distribution<double> unit;
  const double laps = unit(random_);
  entity.components[world::component::position] =
      world::position_data(on_ring(laps, ring_m * (0.8 + unit(random_) / 2)));
  writer.pending[writer.client.ask(request::Create{0, entity})] = {Pending::Kind::create,
                                                                   history_.lives.size()};
  history_.lives.emplace_back();
}

void Load::take(Writer& writer, const world::op::Response& response) {
  const Pending pending = writer.pending.at(response.request);
  writer.pending.erase(response.request);
  if (pending.kind == Pending::Kind::write) {
    writer.free_at[history_.writes[pending.index].entity] = pending.sent_at + 120ms;
    history_.writes[pending.index].refusal = response.message;
  }
  if (response.status != world::Status::success) return;
  if (pending.kind == Pending::Kind::remove) {
    history_.lives[pending.index].is_deleted = true;
  } else if (pending.kind == Pending::Kind::create) {
    history_.lives[living_.emplace_back(pending.index)].entity = response.number;
  } else {
    History::Write& write = history_.writes[pending.index];
    write.is_acknowledged = true;
    writer.last_acknowledged[write.entity] = pending.index;
    const std::lock_guard lock(mutex_);
    written_at_[write.entity] = std::max(written_at_[write.entity], pending.sent_at);
  }
}

}  // namespace troupe::chaos
