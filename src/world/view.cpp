#include "world/view.hpp"

#include "base/prefetch.hpp"

namespace troupe::world {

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

void View::update(Scene& scene, std::span<const Slot> alerts) {
  constexpr std::size_t most_prefetched = 256;  // More would push the first out of the cache again.
  Entities& entities = scene.entities;
  if (entities.changed().empty() && !is_behind_) return;
  prefetch(sights_.data(), std::min(sights_.size(), most_prefetched) * sizeof(Sight));
  const auto has_moved = [&](const LiveQuery& query) {
    return query.is_relative && (entities.news(query.holder).what & News::moved) != 0;
  };
  const bool tests_all =
      renew_queries(scene, alerts) || std::any_of(queries_.begin(), queries_.end(), has_moved);

  std::vector<Slot>& wanted = scene.wanted;
  wanted.clear();
  const auto want = [&](Slot slot, Grade grade) {
    Grade& so_far = entities.news(slot).wanted;
    if (so_far == 0) wanted.push_back(slot);
    so_far = viewer_.grades.join(so_far, grade);
  };
  for (const Slot slot : alerts) want(slot, Grades::unmatched);
  for (const LiveQuery& query : queries_) {
    const std::span<const Slot> found = scene.search.run(*query.constraint, query.holder, !tests_all);
    for (const Slot slot : found.first(std::min(found.size(), most_prefetched)))
      prefetch(&entities.news(slot));
    for (const Slot slot : found) want(slot, query.grade);
  }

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
  for (const Slot slot : wanted) {
    const Grade grade = std::exchange(entities.news(slot).wanted, 0);
    if (grade == 0) continue;  // It was in view already.
    Sight sight{.slot = slot, .grade = grade};
    if (reconcile(scene, viewer_, sight, true)) sights_.push_back(std::move(sight));
  }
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
