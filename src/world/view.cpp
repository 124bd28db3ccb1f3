#include "world/view.hpp"

#include "base/prefetch.hpp"

namespace troupe::world {
namespace {

constexpr std::size_t most_prefetched = 256;  // More would push the first out of the cache again.

// How fast entities enter a view, in bytes a tick.
constexpr std::int64_t entry_rate = 1 << 20;
constexpr std::int64_t congested_entry_rate = 32 << 10;

}  // namespace

template <class Visit>
void View::visit_queries(const Entities& entities, const Authorities& authorities, Slot slot,
                         Visit&& visit) const {
  if (!entities[slot].interest) return;
  for (const auto& [component, queries] : *entities[slot].interest) {
    if (authorities.holder(slot, component) != viewer_.seat) continue;
    for (const InterestQuery& query : queries) visit(query);
  }
}

bool View::renew_queries(const Scene& scene, std::span<const Slot> alerts) {
  bool has_changed = viewer_.grades.is_overgrown();
  if (has_changed) {
    viewer_.grades = {};
    for (Sight& sight : sights_) sight.grade = 0;  // No grade is this, so each is reconciled.
  }
  for (const Slot slot : alerts) {
    bool has_queries = false;
    visit_queries(scene.entities, scene.authorities, slot,
                  [&](const auto& /*query*/) { has_queries = true; });
    if (has_queries) holders_.insert(slot);
    if (has_queries || holders_.erase(slot) > 0) has_changed = true;
  }
  if (!has_changed) return false;

  queries_.clear();
  for (const Slot slot : holders_) {
    visit_queries(scene.entities, scene.authorities, slot, [&](const InterestQuery& query) {
      LiveQuery live{&query.constraint, slot, viewer_.grades.of(query)};
      query.constraint.walk([&](const Constraint& part) {
        if (part.kind == Constraint::Kind::relative_shape) live.is_relative = true;
      });
      queries_.push_back(live);
    });
  }
  return true;
}

inline bool View::revisit(Scene& scene, Sight& sight, Grade grade, bool is_regraded) {
  const News& news = scene.entities.news(sight.slot);
  if ((is_regraded && grade != sight.grade) || (news.what & News::restructured) != 0) {
    sight.grade = grade;
    return reconcile(scene, viewer_, sight, false);
  }
  if (!sight.is_behind && (news.what & News::updated) == 0) {
    using OnMove = Sight::OnMove;
    if (news.what == 0 || sight.on_move == OnMove::ignore) return true;
    if (sight.on_move == OnMove::echo && !news.is_loud) return true;
    if (sight.on_move == OnMove::step && !news.has_jumped && !viewer_.is_congested) {
      if (news.step_size == 0) return true;
      scene.frames.put_step(news.step, news.step_size);
      sight.stepped_at = scene.now;
      ++scene.updates_sent;
      return true;
    }
  }
  send_changes(scene, viewer_, sight);
  return true;
}

void View::match(Scene& scene, std::span<const Slot> alerts, bool tests_all) {
  Entities& entities = scene.entities;
  scene.wanted.clear();
  const auto want = [&](Slot slot, Grade grade) {
    Grade& so_far = entities.news(slot).wanted;
    if (so_far == 0) scene.wanted.push_back(slot);
    so_far = viewer_.grades.join(so_far, grade);
  };
  for (const Slot slot : alerts) want(slot, Grades::unmatched);
  for (const Slot slot : std::exchange(waiting_, {})) want(slot, Grades::unmatched);

  scene.search.allow(static_cast<double>(most_tests_) + 2.0 * static_cast<double>(entities.size()));
  for (const LiveQuery& query : queries_) {
    const std::span<const Slot> found = scene.search.run(*query.constraint, query.holder, !tests_all);
    if (scene.search.tests_left() < 0) break;
    for (const Slot slot : found) want(slot, query.grade);
  }
  const bool was_overworked = std::exchange(is_overworked_, scene.search.tests_left() < 0);
  if (is_overworked_ && !was_overworked) {
    scene.frames.put(
        Op{op::Complaint{"this worker's live queries test more than its quota in a tick, so some "
                         "match nothing; make them fewer or smaller"}});
  }
}

void View::admit(Scene& scene) {
  for (const Slot slot : scene.wanted) {
    const Grade grade = std::exchange(scene.entities.news(slot).wanted, 0);
    if (grade == 0 || scene.entities[slot].is_deleted) continue;  // The first was in view already.
    if (entry_credit_ <= 0) {
      if (scene.authorities.may_read(slot, viewer_.seat)) waiting_.push_back(slot);
      continue;
    }
    const std::int64_t before = scene.frames.bytes_put();
    Sight sight{.slot = slot, .grade = grade};
    if (reconcile(scene, viewer_, sight, true)) sights_.push_back(std::move(sight));
    entry_credit_ -= scene.frames.bytes_put() - before;
  }
}

bool View::has_nothing_to_hear(const Scene& scene, std::span<const Slot> alerts) const {
  if (is_behind_ || is_filling() || !alerts.empty()) return false;
  if (scene.entities.changed().empty()) return true;
  // One with no queries sees only what it writes, and does not hear its own quiet moves.
  const std::span<const Slot> eventful = scene.entities.eventful();
  if (!queries_.empty() || eventful.size() > sights_.size()) return false;
  const auto is_own = [&](const Grant& grant) { return grant.holder == viewer_.seat; };
  return std::none_of(eventful.begin(), eventful.end(), [&](Slot slot) {
    const std::span<const Grant> grants = scene.authorities.grants(slot);
    return std::any_of(grants.begin(), grants.end(), is_own);
  });
}

void View::prepare() const {
  prefetch(sights_.data(), std::min(sights_.size(), most_prefetched) * sizeof(Sight));
  prefetch(queries_.data());
}

void View::update(Scene& scene, std::span<const Slot> alerts) {
  Entities& entities = scene.entities;
  const std::int64_t rate = viewer_.is_congested ? congested_entry_rate : entry_rate;
  entry_credit_ = std::min(entry_credit_ + rate, rate);
  if (has_nothing_to_hear(scene, alerts)) return;
  const auto has_moved = [&](const LiveQuery& query) {
    return query.is_relative && (entities.news(query.holder).what & News::moved) != 0;
  };
  const bool tests_all = renew_queries(scene, alerts) || is_filling() || is_overworked_ ||
                         std::any_of(queries_.begin(), queries_.end(), has_moved);
  // Nearly all that will match is in view already, so its news can come while the search goes on.
  for (const Sight& sight : std::span(sights_).first(std::min(sights_.size(), most_prefetched)))
    prefetch(&entities.news(sight.slot));
  match(scene, alerts, tests_all);

  is_behind_ = false;
  for (std::size_t i = 0; i < sights_.size();) {
    News& news = entities.news(sights_[i].slot);
    const Grade grade = std::max(std::exchange(news.wanted, 0), Grades::unmatched);
    if (revisit(scene, sights_[i], grade, tests_all || news.what != 0)) {
      is_behind_ = is_behind_ || sights_[i].is_behind;
      ++i;
    } else {
      std::swap(sights_[i], sights_.back());
      sights_.pop_back();
    }
  }
  admit(scene);
}

std::vector<QueryShape> View::shapes(const Entities& entities, const Authorities& authorities) const {
  std::vector<QueryShape> shapes;
  for (const Slot slot : holders_) {
    visit_queries(entities, authorities, slot, [&](const InterestQuery& query) {
      query.constraint.walk([&](const Constraint& part) {
        if (!part.is_shape()) return;
        const Shape shape = part.shape_from(*entities.position(slot));
        shapes.push_back({shape.kind, shape.center, shape.reach, query.interval});
      });
    });
  }
  return shapes;
}

}  // namespace troupe::world
