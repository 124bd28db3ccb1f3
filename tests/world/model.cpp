#include "model.hpp"

#include <fmt/format.h>

namespace troupe::world::test {
namespace {

const std::vector<ComponentId> keys{component::position, alpha, beta};

bool matches(const ModelConstraint& constraint, const ModelWorld& world, EntityId holder, EntityId id) {
  const std::string& kind = constraint.kind;
  if (kind == "entity_id") return id == constraint.id;
  if (kind == "self") return id == holder;
  if (kind == "component") return world.at(id).data.contains(constraint.id);
  if (kind == "and" || kind == "or") {
    std::size_t met = 0;
    for (const ModelConstraint& part : constraint.parts) met += matches(part, world, holder, id) ? 1 : 0;
    return kind == "and" ? met == constraint.parts.size() : met > 0;
  }
  const Coordinates center = kind.starts_with("relative") ? world.at(holder).at : constraint.center;
  const Coordinates& at = world.at(id).at;
  const double x = std::abs(at.x - center.x);
  const double y = std::abs(at.y - center.y);
  const double z = std::abs(at.z - center.z);
  const Coordinates& size = constraint.size;
  if (kind.ends_with("box")) return 2 * x <= size.x && 2 * y <= size.y && 2 * z <= size.z;
  return x * x + (kind.ends_with("sphere") ? y * y : 0) + z * z <= size.x * size.x;
}

void add_matches(const ModelWorld& world, const Login& login, EntityId holder, const ModelQuery& query,
                 ModelView& view) {
  const Time interval{query.hz == 0 ? 0 : 1'000'000 / query.hz};
  for (const auto& [id, entity] : world) {
    if (!matches(query.constraint, world, holder, id) || !meets(login, entity.acl.read)) continue;
    auto& seen = view[id];
    for (const auto& component : entity.data) {
      if (!query.components.empty() && !query.components.contains(component.first)) continue;
      Time& least = seen.try_emplace(component.first, interval).first->second;
      least = std::min(least, interval);
    }
  }
}

ModelConstraint random_constraint(Dice& dice, EntityId highest_id, int depth) {
  static const std::vector<std::string> kinds{"sphere",
                                              "cylinder",
                                              "box",
                                              "relative_sphere",
                                              "entity_id",
                                              "relative_cylinder",
                                              "relative_box",
                                              "component",
                                              "self",
                                              "and",
                                              "or"};
  ModelConstraint constraint{kinds[dice.below(depth < 2 ? 11 : 9)], dice.place(40)};
  constraint.size = {1.0 * dice.below(50), 1.0 * dice.below(12), 1.0 * dice.below(50)};
  constraint.id = constraint.kind == "component" ? alpha + dice.below(2) : 1 + dice.below(highest_id);
  if (constraint.kind != "and" && constraint.kind != "or") return constraint;
  for (int left = 1 + dice.below(3); left > 0; --left)
    constraint.parts.push_back(random_constraint(dice, highest_id, depth + 1));
  return constraint;
}

std::string text_of(const Coordinates& at) {
  return fmt::format(R"({{"x": {}, "y": {}, "z": {}}})", at.x, at.y, at.z);
}

std::string text_of(const ModelConstraint& constraint) {
  const std::string& kind = constraint.kind;
  std::vector<std::string> items;
  for (const ModelConstraint& part : constraint.parts) items.push_back(text_of(part));
  if (kind == "entity_id" || kind == "component") items.push_back(std::to_string(constraint.id));
  if (kind == "self") items.emplace_back("{}");
  if (items.empty()) {
    items.push_back(fmt::format(
        "{{{}{}}}", kind.starts_with("relative") ? "" : R"("center": )" + text_of(constraint.center) + ",",
        kind.ends_with("box") ? R"("edge_length": )" + text_of(constraint.size)
                              : fmt::format(R"("radius": {})", constraint.size.x)));
  }
  return fmt::format(R"({{"{}_constraint": [{}]}})", kind, fmt::join(items, ","));
}

Requirement random_requirement(Dice& dice) {
  Requirement requirement(dice.chance(5) ? 0 : 1 + dice.below(2));
  for (std::vector<std::string>& set : requirement) {
    if (dice.chance(85)) set.push_back(dice.chance(70) ? dice.pick(types) : "workerId:" + dice.pick(names));
    if (dice.chance(15)) set.emplace_back("red");
  }
  return requirement;
}

}  // namespace

std::string secret_of(EntityId entity) {
  return fmt::format("<secret {}>", entity);
}

Acl random_acl(Dice& dice) {
  Acl acl{dice.chance(50) ? anyone : random_requirement(dice)};
  for (const ComponentId component : written) {
    if (dice.chance(90)) acl.write[component] = random_requirement(dice);
  }
  return acl;
}

std::string random_state(Dice& dice, EntityId id) {
  return fmt::format(R"({{"value": {}, "tags": [{}], "note": ["{}"]}})", dice.below(99),
                     dice.chance(50) ? "" : "1, 2", secret_of(id));
}

bool meets(const Login& login, const Requirement& requirement) {
  std::set<std::string> attributes(login.attributes.begin(), login.attributes.end());
  attributes.insert({login.type, "workerId:" + login.id});
  for (const std::vector<std::string>& needed : requirement) {
    std::size_t had = 0;
    for (const std::string& attribute : needed) had += attributes.count(attribute);
    if (had == needed.size()) return true;
  }
  return false;
}

bool may_write(const Login& login, const ModelEntity& entity, ComponentId component) {
  const auto requirement = entity.acl.write.find(component);
  return requirement != entity.acl.write.end() && meets(login, requirement->second) &&
         meets(login, entity.acl.read);
}

ModelView view_of(const ModelWorld& world, const Login& login) {
  ModelView view;
  for (const auto& [id, entity] : world) {
    for (const auto& [component, writer] : entity.writers) {
      if (writer != login.id) continue;
      auto& seen = view[id];
      if (entity.data.contains(component)) seen[component] = {};
      for (const ModelQuery& query : entity.queries) {
        if (query.key == component) add_matches(world, login, id, query, view);
      }
    }
  }
  return view;
}

bool has_current(const Client& client, const ModelEntity& entity, EntityId id, ComponentId component,
                 double precision_m) {
  const std::string& data = client.data(id, component);
  if (component != component::position) return data == entity.data.at(component);
  const Coordinates at = read_position(data);
  if (client.login.wants_exact_positions || client.authority(id, component) != Authority::none)
    return at == entity.at;
  const auto same = [&](double a, double b) {
    return std::floor(a / precision_m + 0.5) == std::floor(b / precision_m + 0.5);
  };
  return same(at.x, entity.at.x) && same(at.y, entity.at.y) && same(at.z, entity.at.z);
}

std::vector<ModelQuery> random_queries(Dice& dice, EntityId highest_id) {
  static const std::vector<int> rates{0, 0, 0, 2, 5, 8};
  std::vector<ModelQuery> queries(dice.chance(60) ? 0 : 1 + dice.below(3));
  for (ModelQuery& query : queries) {
    query = {dice.pick(keys), random_constraint(dice, highest_id, 0), {}, dice.pick(rates)};
    for (int left = dice.below(4); left > 0; --left) query.components.insert(dice.pick(keys));
  }
  return queries;
}

std::string interest_data(const std::vector<ModelQuery>& queries) {
  std::map<ComponentId, std::vector<std::string>> texts;
  for (const ModelQuery& each : queries) {
    std::string terms = each.components.empty()
                            ? R"("full_snapshot_result": [true])"
                            : fmt::format(R"("result_component_id": [{}])", fmt::join(each.components, ","));
    if (each.hz > 0) terms += fmt::format(R"(, "frequency": [{}])", each.hz);
    texts[each.key].push_back(query(text_of(each.constraint), terms));
  }
  std::string data;  // A map's entries simply follow one another.
  for (const auto& [key, group] : texts) data += interest_of(group, key);
  return data;
}

}  // namespace troupe::world::test
