#include "world/authority.hpp"

#include <algorithm>
#include <map>

namespace troupe::world {

void Authorities::join(Seat seat, std::string_view type, std::vector<std::string> attributes) {
  if (seat >= candidates_.size()) candidates_.resize(seat + 1);
  access_.join(seat, std::move(attributes));
  reconsider(access_.writable_by(seat));

  const auto layer = settings_.layers.find(type);
  if (layer == settings_.layers.end()) return;
  const auto is_free = [&](const GroundPoint& post) {
    return std::none_of(candidates_.begin(), candidates_.end(),
                        [&](const Candidate& other) { return other.post == &post; });
  };
  const std::vector<GroundPoint>& posts = layer->second.posts;
  const auto post = std::find_if(posts.begin(), posts.end(), is_free);
  candidates_[seat].layer = &layer->second;
  candidates_[seat].post = post == posts.end() ? nullptr : &*post;
}

void Authorities::leave(Seat seat) {
  const std::vector<Slot> slots = access_.writable_by(seat);
  access_.leave(seat);
  for (const Slot slot : slots) {
    for (Grant& grant : rights_[slot].grants) drop_ineligible(slot, grant);
  }
  reconsider(slots);

  const Candidate gone = std::exchange(candidates_[seat], {});
  const auto spare = std::find_if(candidates_.begin(), candidates_.end(), [&](const Candidate& other) {
    return other.layer == gone.layer && other.post == nullptr;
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
    set_chosen(grant, nobody);
    set_holder(slot, grant, nobody);
  }
  if (old.is_set) access_.release(old.read);
  entities_.note(slot, News::restructured);
  unsettled_.push_back(slot);
}

void Authorities::revoke_all(Slot slot) {
  for (Grant& grant : std::exchange(rights_[slot].grants, {})) {
    set_chosen(grant, nobody);
    set_holder(slot, grant, nobody);
    access_[grant.rule].written.erase(slot);
    access_.release(grant.rule);
  }
}

void Authorities::forget(Slot slot) {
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

Seat Authorities::holder(Slot slot, ComponentId component) const {
  const Grant* grant = find_component(rights_[slot].grants, component);
  return grant != nullptr ? grant->holder : nobody;
}

bool Authorities::is_eligible(Slot slot, RuleId rule, Seat seat) const {
  return access_.admits(rule, seat) && may_read(slot, seat);
}

void Authorities::drop_ineligible(Slot slot, Grant& grant) {
  if (!is_eligible(slot, grant.rule, grant.holder)) set_holder(slot, grant, nobody);
  if (!is_eligible(slot, grant.rule, grant.chosen)) set_chosen(grant, grant.holder);
}

void Authorities::set_chosen(Grant& grant, Seat seat) {
  if (grant.chosen != nobody) --candidates_[grant.chosen].load;
  grant.chosen = seat;
  if (seat != nobody) ++candidates_[seat].load;
}

void Authorities::set_holder(Slot slot, Grant& grant, Seat seat) {
  alert(slot, std::exchange(grant.holder, seat));
  alert(slot, seat);
  grant.handover_at.reset();
  if (grant.component == component::position) motions_[slot].mover = seat;
}

void Authorities::alert(Slot slot, Seat seat) {
  if (seat == nobody) return;
  entities_.note(slot, News::restructured);
  candidates_[seat].alerts.push_back(slot);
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
void Authorities::choose_writers(Slot slot) {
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
    group.seat = placed != nobody ? placed : least_loaded(slot, rule, group.seat, group.size);
  }
  for (Grant& grant : grants) set_chosen(grant, groups[grant.rule].seat);
}

void Authorities::advance(Slot slot, Grant& grant, Time now) {
  if (grant.holder == nobody || grant.holder == grant.chosen) {
    if (grant.holder != grant.chosen || grant.handover_at) set_holder(slot, grant, grant.chosen);
    return;
  }
  if (!grant.handover_at) {
    const auto own = settings_.handover_of.find(grant.component);
    grant.handover_at = now + (own != settings_.handover_of.end() ? own->second : settings_.handover);
    alert(slot, grant.holder);
  }
  if (now < *grant.handover_at) return unsettled_.push_back(slot);
  set_holder(slot, grant, grant.chosen);
  ++handovers_;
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
    choose_writers(slot);
    for (Grant& grant : rights_[slot].grants) advance(slot, grant, now);
  }
}

}  // namespace troupe::world
