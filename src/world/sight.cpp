#include "world/sight.hpp"

#include "schema/changes.hpp"

namespace troupe::world {
namespace {

using Part = Sight::Part;

std::size_t size_of(const std::unique_ptr<schema::Update>& update) {
  return update ? update->fields.size() + update->events.size() : 0;
}

/// Brings one sight up to date.
class Teller {
 public:
  Teller(Scene& scene, Viewer& viewer, Sight& sight)
      : scene_(scene),
        viewer_(viewer),
        sight_(sight),
        record_(scene.entities[sight.slot]),
        id_(scene.entities.id(sight.slot)) {}

  void send_changes() {
    for (Part& part : sight_.parts) {
      if (part.is_present) pass_on(part);
    }
    summarise();
  }

  bool reconcile(bool is_new) {
    const bool may_read = scene_.authorities.may_read(sight_.slot, viewer_.seat);
    const bool is_there = may_read && !record_.is_deleted;
    std::vector<Part> next = is_there ? wanted_parts() : std::vector<Part>();
    const bool stays = is_there && (sight_.grade != Grades::unmatched || !next.empty());
    if (is_new && !stays) return false;

    if (is_new) scene_.frames.put_in_section(op::AddEntity{id_});
    for (Part& old : sight_.parts) carry_over(old, find_component(next, old.component), may_read);
    for (const Part& old : sight_.parts) {
      if (old.is_present && !is_present_in(next, old.component))
        scene_.frames.put_in_section(op::RemoveComponent{id_, old.component});
    }
    for (const Part& part : next) {
      if (part.is_present && !is_present_in(sight_.parts, part.component)) introduce(part.component, is_new);
    }
    for (const Part& part : next) raise_authority(part);
    if (!is_new && (scene_.entities.news(sight_.slot).what & News::gap) != 0)
      scene_.frames.put_in_section(op::Gap{id_});
    if (!stays) scene_.frames.put_in_section(op::RemoveEntity{id_});
    sight_.parts = std::move(next);
    summarise();
    return stays;
  }

 private:
  static bool is_present_in(const std::vector<Part>& parts, ComponentId component) {
    const Part* part = find_component(parts, component);
    return part != nullptr && part->is_present;
  }

  /// A worker sees all that it has authority over, with no limit on frequency.
  [[nodiscard]] std::vector<Part> wanted_parts() const {
    std::vector<Part> parts;
    const std::span<const Grant> grants = scene_.authorities.grants(sight_.slot);
    for (const Grant& grant : grants) {
      if (grant.holder != viewer_.seat) continue;
      parts.push_back({.component = grant.component,
                       .authority = grant.authority_of(viewer_.seat),
                       .is_present = scene_.entities.has(sight_.slot, grant.component),
                       .sent_at = scene_.now});
    }
    for (const Record::Stored& stored : record_.components) {
      const Grant* grant = find_component(grants, stored.component);
      const std::optional<Time> interval = viewer_.grades.interval(sight_.grade, stored.component);
      if (!interval || (grant != nullptr && grant->holder == viewer_.seat)) continue;
      parts.push_back(
          {.component = stored.component, .is_present = true, .interval = *interval, .sent_at = scene_.now});
    }
    std::sort(parts.begin(), parts.end(),
              [](const Part& a, const Part& b) { return a.component < b.component; });
    return parts;
  }

  /// Settles what is owed on a part, takes away authority that it has lost, and leaves the rest to `next`.
  void carry_over(Part& old, Part* next, bool may_read) {
    const bool keeps_authority = next != nullptr && next->authority != Authority::none;
    const bool had_authority = old.authority != Authority::none;
    const bool stays = next != nullptr && next->is_present;
    if (old.is_present && stays && keeps_authority == had_authority) {
      old.interval = next->interval;
      pass_on(old);
      next->is_behind = old.is_behind;
      next->sent_at = old.sent_at;
      next->held = std::move(old.held);
    } else if (old.is_present) {
      hold(old, audible_change(old));
      std::string events = take_held(old).events;
      if (stays) {
        send_whole(old.component, std::move(events));
      } else if (may_read && !events.empty()) {
        send(old.component, {.events = std::move(events)});
      }
    }
    if (had_authority && !keeps_authority)
      scene_.frames.put_in_section(op::AuthorityChange{id_, old.component, Authority::none});
  }

  void introduce(ComponentId component, bool is_entity_new) {
    scene_.frames.put_in_section(
        op::AddComponent{id_, component, scene_.entities.data(sight_.slot, component)});
    const Change* change = find_component(record_.changes, component);
    if (!is_entity_new && change != nullptr && change->is_new && !change->update.events.empty())
      send(component, {.events = change->update.events});
  }

  /// One that is warned at the very tick of its grant still hears of both.
  void raise_authority(const Part& part) {
    const Part* old = find_component(sight_.parts, part.component);
    const Authority before = old != nullptr ? old->authority : Authority::none;
    if (part.authority == Authority::none || part.authority == before) return;
    if (before == Authority::none && part.authority == Authority::loss_imminent)
      scene_.frames.put_in_section(op::AuthorityChange{id_, part.component, Authority::authoritative});
    scene_.frames.put_in_section(op::AuthorityChange{id_, part.component, part.authority});
  }

  /// Also mends a view whose last quiet updates came too late to count.
  void send_whole(ComponentId component, std::string events) {
    schema::Update whole{.fields = scene_.entities.data(sight_.slot, component), .events = std::move(events)};
    for (const schema::Field& field : scene_.schema.component(component)->data.type->fields) {
      if (!wire::find(whole.fields, field.id)) whole.cleared.push_back(field.id);
    }
    send(component, std::move(whole));
  }

  void send(ComponentId component, schema::Update update) {
    for (const std::string& message : messages_of(id_, component, std::move(update)))
      scene_.frames.put_encoded(message);
    ++scene_.updates_sent;
  }

  /// This tick's, unless the viewer made it and need not hear it.
  [[nodiscard]] Change* audible_change(const Part& part) const {
    Change* change = find_component(record_.changes, part.component);
    const bool is_own = change != nullptr && change->is_quiet && part.authority != Authority::none;
    return is_own && !part.is_behind ? nullptr : change;
  }

  void hold(Part& part, const Change* change) {
    if (change == nullptr) return;
    viewer_.held_bytes -= size_of(part.held);
    if (!part.held) part.held = std::make_unique<schema::Update>();
    schema::merge(*part.held, change->update);
    viewer_.held_bytes += size_of(part.held);
    part.is_behind = true;
  }

  schema::Update take_held(Part& part) {
    viewer_.held_bytes -= size_of(part.held);
    part.is_behind = false;
    const std::unique_ptr<schema::Update> held = std::move(part.held);
    return held ? std::move(*held) : schema::Update{};
  }

  [[nodiscard]] bool is_due(const Part& part) const {
    return !viewer_.is_congested && (part.interval.us == 0 || scene_.now - part.sent_at >= part.interval);
  }

  void pass_on(Part& part) {
    if (part.component == component::position) return pass_on_position(part);
    Change* change = audible_change(part);
    if (change == nullptr && !part.is_behind) return;
    if (!is_due(part)) return hold(part, change);
    part.sent_at = scene_.now;
    if (part.is_behind) {
      hold(part, change);
      return send(part.component, take_held(part));
    }
    if (change->messages.empty()) change->messages = messages_of(id_, part.component, change->update);
    for (const std::string& message : change->messages) scene_.frames.put_encoded(message);
    ++scene_.updates_sent;
  }

  void pass_on_position(Part& part) {
    const News& news = scene_.entities.news(sight_.slot);
    const bool is_mover = part.authority != Authority::none;
    const bool is_exact = is_mover || viewer_.wants_exact_positions;
    const bool has_moved_exactly = is_mover ? news.is_loud : (news.what & News::moved) != 0;
    const bool has_moved = is_exact ? has_moved_exactly : news.step_size > 0 || news.has_jumped;
    if (!has_moved && !part.is_behind) return;
    part.sent_at = std::max(part.sent_at, sight_.stepped_at);
    const bool was_behind = std::exchange(part.is_behind, !is_due(part));
    if (part.is_behind) return;

    part.sent_at = scene_.now;
    if (is_exact) return send(part.component, {.fields = scene_.entities.data(sight_.slot, part.component)});
    ++scene_.updates_sent;
    if (!was_behind && !news.has_jumped) return scene_.frames.put_step(news.step, news.step_size);
    const Quanta& at = scene_.entities.quanta(sight_.slot);
    scene_.frames.put(Place{id_, at[0], at[1], at[2]});
  }

  void summarise() {
    const std::vector<Part>& parts = sight_.parts;
    sight_.is_behind =
        std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.is_behind; });
    const Part* position = find_component(parts, component::position);
    if (position == nullptr) {
      sight_.on_move = Sight::OnMove::ignore;
    } else if (position->authority != Authority::none) {
      sight_.on_move = Sight::OnMove::echo;
    } else {
      const bool is_plain = position->interval.us == 0 && !viewer_.wants_exact_positions;
      sight_.on_move = is_plain ? Sight::OnMove::step : Sight::OnMove::consider;
    }
  }

  Scene& scene_;
  Viewer& viewer_;
  Sight& sight_;
  Record& record_;
  EntityId id_;
};

}  // namespace

void send_changes(Scene& scene, Viewer& viewer, Sight& sight) {
  Teller(scene, viewer, sight).send_changes();
}

bool reconcile(Scene& scene, Viewer& viewer, Sight& sight, bool is_new) {
  return Teller(scene, viewer, sight).reconcile(is_new);
}

}  // namespace troupe::world
