#include "cluster/stay.hpp"

namespace troupe::cluster {
namespace {

using namespace std::chrono_literals;
using net::Clock;

constexpr auto retry_pause = 200ms;
/// After this, those who wait for an exchange are told that it has failed, though it may yet succeed.
constexpr auto longest_exchange = 2s;
constexpr auto longest_finish = 10s;
/// From the database's giving entities to a node until that node has them.
constexpr auto loading_time = 200ms;

}  // namespace

Stay::Stay(Means means, const Enrolment& enrolment)
    : id(enrolment.node),
      mesh(means.node.world, *this, id, means.node.options.shard_m),
      means_(std::move(means)) {
  mesh.supply_ids(enrolment.ids.first, enrolment.ids.first + IdBlock::size);
}

std::shared_ptr<Stay> Stay::start(Means means, const Enrolment& enrolment) {
  auto stay = std::make_shared<Stay>(std::move(means), enrolment);
  const auto hear =
      stay->while_alive([self = stay.get()](const Radio::Message& message) { self->hear(message); });
  stay->inbox_ =
      stay->means_.radio.listen(stay->id, [hear, &loop = stay->means_.node.loop](Radio::Message message) {
        loop.post([hear, message = std::move(message)] { hear(message); });
      });
  return stay;
}

void Stay::send(NodeId to, std::string_view packet) {
  means_.radio.send(Radio::Kind::packet, id, to, packet);
}

void Stay::reach(Step step) const {
  if (means_.trial.at_step) means_.trial.at_step(step);
}

void Stay::warn(const Diagnostic& fault) const {
  if (means_.node.options.warn) means_.node.options.warn(fault);
}

void Stay::hear(const Radio::Message& message) {
  if (message.kind == Radio::Kind::expelled) return means_.on_expelled();
  if (message.kind == Radio::Kind::packet) mesh.receive(message.from, message.bytes, now());
  if (message.kind == Radio::Kind::wake) {
    reach(Step::woken);
    is_woken_ = true;
  }
  record();
}

void Stay::follow(const Roll& roll) {
  if (roll.is_recovering) recovering_at_ = Clock::now();
  mesh::Directory directory{{}, roll.newest, roll.holders, Clock::now() - recovering_at_ < loading_time};
  for (const Roll::Node& node : roll.nodes) directory.nodes.push_back(node.id);
  has_recovered_ = !directory.is_recovering;
  holders_ = roll.holders;
  mesh.follow(directory, now());
  is_woken_ = is_woken_ || roll.is_recovering || roll.has_strays;  // A wake may have been lost.
  record();
}

void Stay::record() {
  // Whatever else is ready to run goes first, so that more shares each packet and exchange.
  if (std::exchange(is_record_due_, true)) return;
  means_.node.loop.post(while_alive([this] {
    is_record_due_ = false;
    mesh.flush(now());
    if (!job_) return start_exchange();
    if (Clock::now() - job_->started_at < longest_exchange || std::exchange(is_failing_, true)) return;
    mesh.stalled("the database does not answer");
  }));
}

void Stay::finish(net::Keeper::Finished finished) {
  is_finishing_ = true;
  finished_ = std::move(finished);
  mesh.let_go(now());
  means_.node.loop.post_at(Clock::now() + longest_finish, while_alive([this] {
                             if (finished_)
                               std::exchange(finished_, {})(failure("", "the database does not answer"));
                           }));
  record();
}

void Stay::start_exchange() {
  if (is_last_exchange_) return;
  const Clock::time_point started_at = Clock::now();
  const bool is_whole = is_finishing_ || started_at - whole_as_of_ >= net::Keeper::period;
  const bool takes_up = is_woken_ && !is_finishing_ && mesh.is_ready();
  std::optional<mesh::Consignment> consignment = mesh.take_consignment(is_whole);
  if (!consignment && !takes_up) {
    if (is_whole) whole_as_of_ = started_at;
    if (finished_) std::exchange(finished_, {})({});
    return;
  }
  is_last_exchange_ = is_finishing_;
  is_woken_ = is_woken_ && !takes_up;
  Exchange exchange{id, ++serial_, std::move(consignment).value_or(mesh::Consignment{}), takes_up,
                    means_.trial.is_fenced};
  if (!exchange.consignment.put_down.empty()) reach(Step::put_down);
  job_ = {std::make_shared<const Exchange>(std::move(exchange)), started_at, is_whole};
  try_exchange();
}

void Stay::try_exchange() {
  means_.clerk.ask(
      [exchange = job_->exchange](postgres::Connection& database) { return carry_out(database, *exchange); },
      while_alive([this](Result<Receipt> receipt) { settle(std::move(receipt)); }));
}

void Stay::settle(Result<Receipt> receipt) {
  if (!receipt) {
    if (!std::exchange(is_retrying_, true)) warn(receipt.error());
    is_failing_ = true;
    mesh.stalled(
        "the database has failed");  // Its own words, which name hosts and users, are the operator's.
    return means_.node.loop.post_at(Clock::now() + retry_pause, while_alive([this] { try_exchange(); }));
  }
  if (receipt->is_refused && !finished_) return means_.on_expelled();
  if (receipt->is_refused)
    return std::exchange(finished_,
                         {})(failure("", "this node lost its lease before it had stored everything"));
  is_failing_ = is_retrying_ = false;
  take(std::move(*receipt), *std::exchange(job_, {}));
  if (is_last_exchange_ && finished_) return std::exchange(finished_, {})({});
  record();
}

void Stay::take(Receipt receipt, const Job& job) {
  const mesh::Consignment& consignment = job.exchange->consignment;
  if (job.is_whole) whole_as_of_ = job.started_at;
  mesh.stored(consignment.serial);

  std::set<NodeId> heirs;
  for (const mesh::Row& row : consignment.put_down) heirs.insert(holders_[row.shard]);
  if (!heirs.empty()) reach(Step::stored);
  for (const NodeId heir : heirs) means_.radio.send(Radio::Kind::wake, id, heir);

  for (std::string& cause : receipt.damage) warn({.place = "the database", .cause = std::move(cause)});
  if (receipt.arrivals.empty()) return;
  reach(Step::claimed);
  is_woken_ = is_woken_ || receipt.arrivals.size() + receipt.damage.size() == Exchange::most_arrivals;
  for (const Diagnostic& fault : mesh.take_up(std::move(receipt.arrivals), now()).items) warn(fault);
  reach(Step::taken_up);
}

}  // namespace troupe::cluster
