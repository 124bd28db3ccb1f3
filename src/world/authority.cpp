#include "world/authority.hpp"

#include <algorithm>
#include <map>

namespace troupe::world {

void Authorities::join(Seat seat, std::string_view type, std::vector<std::string> attributes,
                       bool is_remote) {
  if (seat >= candidates_.size()) candidates_.resize(seat + 1);
  access_.join(seat, std::move(attributes));
  candidates_[seat].is_remote = is_remote;
  if (const auto layer = settings_.layers.find(type); layer != settings_.layers.end())
    candidates_[seat].layer = &layer->second;
  set_post(seat, is_remote ? 0 : free_post(seat));
}

std::size_t Authorities::post(Seat seat) const {
  const Candidate& candidate = candidates_[seat];
  return candidate.post != nullptr ? candidate.post - candidate.layer->posts.data() + 1 : 0;
}

std::size_t Authorities::free_post(Seat seat) const {
  if (candidates_[seat].layer == nullptr) return 0;
  const auto is_free = [&](const GroundPoint& post) {
    return std::none_of(candidates_.begin(), candidates_.end(),
                        [&](const Candidate& other) { return other.post == &post; });
  };
  const std::vector<GroundPoint>& posts = candidates_[seat].layer->posts;
  const auto free = std::find_if(posts.begin(), posts.end(), is_free);
  return free == posts.end() ? 0 : free - posts.begin() + 1;
}

void Authorities::set_post(Seat seat, std::size_t post) {
  const Layer* layer = candidates_[seat].layer;
  const bool exists = layer != nullptr && post > 0 && post <= layer->posts.size();
  candidates_[seat].post = exists ? &layer->posts[post - 1] : nullptr;
  reconsider(access_.writable_by(seat));
}

void Authorities::leave(Seat seat) {
  const std::vector<Slot> slots = access_.writable_by(seat);
  access_.leave(seat);
  candidates_[seat].is_remote = false;  // It has nothing more to hear.
  for (const Slot slot : slots) {
    for (Grant& grant : rights_[slot].grants) drop_ineligible(slot, grant);
  }
  reconsider(slots);

  const Candidate gone = std::exchange(candidates_[seat], {});
  const auto spare = std::find_if(candidates_.begin(), candidates_.end(), [&](const Candidate& other) {
    return other.layer == gone.layer && other.post == nullptr && !other.is_remote;
  });
  if (gone.post == nullptr || spare == candidates_.end()) return;
  spare->post = gone.post;
  reconsider(access_.writable_by(spare - candidates_.begin()));
}

void Authorities::reconsider(const std::vector<Slot>& slots) {
  unsettled_.insert(unsettled_.end(), slots.begin(), slots.end());
}

void Authorities::set_acl(Slot slot, const Acl& acl) {
  if (slot >= rights_.size()) {
    rights_.resize(slot + 1);
    motions_.resize(slot + 1);
  }
  Rights old = std::exchange(rights_[slot], {access_.acquire(acl.read), true});
  for (const Grant& grant : old.grants) access_[grant.rule].written.erase(slot);

  std::vector<Grant>& grants = rights_[slot].grants;
  for (const auto& [id, requirement] : acl.write) {
    if (component::is_restricted(id)) continue;
    const Grant* before = find_component(old.grants, id);
    Grant& grant = grants.emplace_back(before != nullptr ? *before : Grant{id});
    grant.rule = access_.acquire(requirement);
    access_[grant.rule].written.insert(slot);
    drop_ineligible(slot, grant);
  }
  for (Grant& grant : old.grants) {
    access_.release(grant.rule);
    if (find_component(grants, grant.component) != nullptr) continue;
    set_chosen(slot, grant, nobody);
    set_holder(slot, grant, nobody);
  }
  if (old.is_set) access_.release(old.read);
  entities_.note(slot, News::restructured);
  unsettled_.push_back(slot);
}

void Authorities::revoke_all(Slot slot) {
  for (Grant& grant : std::exchange(rights_[slot].grants, {})) {
    set_chosen(slot, grant, nobody);
    set_holder(slot, grant, nobody);
    access_[grant.rule].written.erase(slot);
    access_.release(grant.rule);
  }
}

void Authorities::forget(Slot slot) {
  set_foreign(slot, false);
  access_.release(std::exchange(rights_[slot], {}).read);
  motions_[slot] = {};
}

void Authorities::release(Slot slot, ComponentId component, Seat seat) {
  Grant* grant = find_component(rights_[slot].grants, component);
  if (grant == nullptr || grant->authority_of(seat) != Authority::loss_imminent) return;
  set_holder(slot, *grant, nobody);
  ++handovers_;
}

void Authorities::alert_writers(Slot slot) {
  for (const Grant& grant : rights_[slot].grants) alert(slot, grant.holder);
}

void Authorities::set_foreign(Slot slot, bool is_foreign) {
  if (motions_[slot].is_foreign == is_foreign) return;
  for (Grant& grant : rights_[slot].grants) set_chosen(slot, grant, nobody);
  motions_[slot].is_foreign = is_foreign;
  motions_[slot].changes_writers = false;
  is_foreign ? ++foreign_count_ : --foreign_count_;
  for (Grant& grant : rights_[slot].grants) set_chosen(slot, grant, grant.holder);
}

void Authorities::follow(Slot slot, std::span<const Ruling> rulings) {
  set_foreign(slot, true);
  for (Grant& grant : rights_[slot].grants) {
    const Ruling* given = find_component(rulings, grant.component);
    const Ruling ruling =
        given != nullptr && is_eligible(slot, grant.rule, given->holder) ? *given : Ruling{};
    if (grant.holder != ruling.holder || grant.handover_at.has_value() != ruling.is_warned)
      set_holder(slot, grant, ruling.holder);
    if (ruling.is_warned) grant.handover_at = Time::endless();
    set_chosen(slot, grant, ruling.holder);
    grant.is_cooling = false;
  }
}

void Authorities::take_over(Slot slot) {
  set_foreign(slot, false);
  choose_writers(slot, false);
  if (!is_settled(slot)) unsettled_.push_back(slot);
}

bool Authorities::is_settled(Slot slot) const {
  const std::vector<Grant>& grants = rights_[slot].grants;
  return std::all_of(grants.begin(), grants.end(),
                     [](const Grant& grant) { return grant.holder == grant.chosen && !grant.handover_at; });
}

Seat Authorities::holder(Slot slot, ComponentId component) const {
  const Grant* grant = find_component(rights_[slot].grants, component);
  return grant != nullptr ? grant->holder : nobody;
}

bool Authorities::is_eligible(Slot slot, RuleId rule, Seat seat) const {
  return access_.admits(rule, seat) && may_read(slot, seat);
}

void Authorities::drop_ineligible(Slot slot, Grant& grant) {
  if (!is_eligible(slot, grant.rule, grant.holder)) set_holder(slot, grant, nobody);
  if (!is_eligible(slot, grant.rule, grant.chosen)) set_chosen(slot, grant, grant.holder);
}

void Authorities::set_chosen(Slot slot, Grant& grant, Seat seat) {
  const auto count = is_foreign(slot) ? &Candidate::foreign_load : &Candidate::load;
  if (grant.chosen != nobody) --(candidates_[grant.chosen].*count);
  grant.chosen = seat;
  if (seat != nobody) ++(candidates_[seat].*count);
}

void Authorities::set_holder(Slot slot, Grant& grant, Seat seat) {
  if (grant.holder != nobody) grant.is_cooling = seat == nobody && candidates_[grant.holder].is_remote;
  alert(slot, std::exchange(grant.holder, seat));
  alert(slot, seat);
  grant.handover_at.reset();
  if (grant.component == component::position) motions_[slot].mover = seat;
}

void Authorities::alert(Slot slot, Seat seat) {
  if (seat == nobody) return;
  entities_.note(slot, News::restructured);
  if (!candidates_[seat].is_remote) candidates_[seat].alerts.push_back(slot);
}

/// Among those that have a post. A tie goes to the later post, so that a grid's cell holds its lower edges.
Seat Authorities::nearest(Slot slot, RuleId rule, Seat current) {
  const Coordinates& at = *entities_.position(slot);
  const auto distance = [&](Seat seat) {
    const double x = candidates_[seat].post->x - at.x;
    const double z = candidates_[seat].post->z - at.z;
    return std::sqrt(x * x + z * z);
  };
  Seat best = nobody;
  for (const Seat seat : access_[rule].workers) {
    if (candidates_[seat].post == nullptr || !may_read(slot, seat)) continue;
    if (best != nobody) motions_[slot].changes_writers = true;
    if (best == nobody || distance(seat) < distance(best) ||
        (distance(seat) == distance(best) && std::greater()(candidates_[seat].post, candidates_[best].post)))
      best = seat;
  }
  if (current == nobody || candidates_[current].post == nullptr) return best;
  return distance(current) <= distance(best) + candidates_[current].layer->margin_m ? current : best;
}

/// `current` stays unless moving `weight` grants would make the loads more even.
Seat Authorities::least_loaded(Slot slot, RuleId rule, Seat current, std::size_t weight) {
  Seat best = nobody;
  for (const Seat seat : access_[rule].workers) {
    if (may_read(slot, seat) && (best == nobody || load(seat) < load(best))) best = seat;
  }
  return current != nobody && load(current) <= load(best) + weight ? current : best;
}

/// Components with one requirement stay on one worker.
void Authorities::choose_writers(Slot slot, bool evens_loads) {
  struct Group {
    std::size_t size = 0;
    Seat seat = nobody;
  };
  std::map<RuleId, Group> groups;
  std::vector<Grant>& grants = rights_[slot].grants;
  for (const Grant& grant : grants) {
    Group& group = groups[grant.rule];
    ++group.size;
    if (group.seat == nobody) group.seat = grant.chosen;
  }
  motions_[slot].changes_writers = false;
  for (auto& [rule, group] : groups) {
    const Seat placed = nearest(slot, rule, group.seat);
    if (placed != nobody) {
      group.seat = placed;
    } else if (evens_loads || group.seat == nobody) {
      group.seat = least_loaded(slot, rule, group.seat, group.size);
    }
  }
  for (Grant& grant : grants) set_chosen(slot, grant, groups[grant.rule].seat);
}

void Authorities::advance(Slot slot, Grant& grant, Time now) {
  if (grant.holder != nobody && grant.holder != grant.chosen) {
    if (!grant.handover_at) {
      const auto own = settings_.handover_of.find(grant.component);
      grant.handover_at = now + (own != settings_.handover_of.end() ? own->second : settings_.handover);
      alert(slot, grant.holder);
    }
    if (now < *grant.handover_at) return unsettled_.push_back(slot);
    set_holder(slot, grant, nobody);
    ++handovers_;
  }
  // Other nodes' workers hear a tick later than this one's, and no two may think that they write at once.
  if (std::exchange(grant.is_cooling, false) && grant.chosen != nobody &&
      !candidates_[grant.chosen].is_remote)
    return unsettled_.push_back(slot);
  if (grant.holder != grant.chosen || grant.handover_at) set_holder(slot, grant, grant.chosen);
}

void Authorities::settle(Time now) {
  std::vector<Slot> slots = std::exchange(unsettled_, {});
  if (!settings_.layers.empty()) {
    for (const Slot slot : entities_.changed()) {
      if (motions_[slot].changes_writers) slots.push_back(slot);
    }
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  for (const Slot slot : slots) {
    if (is_foreign(slot)) continue;
    choose_writers(slot, true);
    for (Grant& grant : rights_[slot].grants) advance(slot, grant, now);
  }
}

}  // namespace troupe::world
