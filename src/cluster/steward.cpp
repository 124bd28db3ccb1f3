#include "cluster/steward.hpp"

#include <algorithm>

#include "net/clock.hpp"

namespace troupe::cluster {
namespace {

using namespace std::chrono_literals;
using net::Clock;

/// After shards have moved, it is a while until the loads are true again.
constexpr auto calm = 5s;

}  // namespace

mesh::Holders Steward::plan(const Roll& roll) const {
  const std::vector<NodeId> serving = roll.serving();
  if (serving.empty()) return roll.holders;
  if (trial_.share_out) return trial_.share_out(serving);
  const auto is_served = [&](NodeId holder) {
    return std::count(serving.begin(), serving.end(), holder) > 0;
  };
  const bool has_newcomer = std::any_of(serving.begin(), serving.end(), [&](NodeId node) {
    return std::count(roll.holders.begin(), roll.holders.end(), node) == 0;
  });
  const bool is_urgent = has_newcomer || !std::all_of(roll.holders.begin(), roll.holders.end(), is_served);
  const bool is_calm = !roll.is_recovering && Clock::now() - shared_at_ > calm &&
                       std::all_of(roll.nodes.begin(), roll.nodes.end(), std::mem_fn(&Roll::Node::is_fresh));
  return is_urgent || is_calm ? mesh::share_out(roll.holders, roll.loads(), serving) : roll.holders;
}

bool Steward::attend(postgres::Connection& database, const Roll& roll, NodeId self) {
  const Clock::time_point now = Clock::now();
  if (now - std::exchange(attended_at_, now) > grace) in_touch_since_ = now;
  if (std::exchange(holders_, roll.holders) != roll.holders || roll.is_recovering) shared_at_ = now;
  const bool has_recovered = std::exchange(was_recovering_, roll.is_recovering) && !roll.is_recovering;
  if (roll.steward() != self) return false;

  const auto has_lapsed = [](const Roll::Node& node) { return node.lease < Time{}; };
  if (now - in_touch_since_ > grace && std::any_of(roll.nodes.begin(), roll.nodes.end(), has_lapsed)) {
    expel_lapsed(database);
    return true;
  }
  const mesh::Holders holders = plan(roll);
  if (has_recovered || holders != roll.holders) tidy_up(database);
  if (holders == roll.holders) return false;
  set_holders(database, roll.holders, holders);
  return true;
}

}  // namespace troupe::cluster
