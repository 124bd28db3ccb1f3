#include "serve/stage_plan.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cast/actor.hpp"
#include "troupe/cast/stock.hpp"

namespace troupe::cli {
namespace {

constexpr std::size_t largest_exact = std::size_t{1} << 53;

std::string read_path(Section& section, std::string_view name) {
  std::string path;
  section.read(name, path);
  return paths::with_forward_slashes(path);
}

std::span<const Json> read_list(Section& section, std::string_view name) {
  return section.take(name) != nullptr ? section.fields().list(name) : std::span<const Json>();
}

Place read_place(Section& section) {
  Place place;
  section.read("facing_deg", place.yaw_deg, -360, 360);
  const Json* position = section.take("position");
  if (position == nullptr) return place;
  const Json::Array* axes = position->array();
  const auto is_number = [](const Json& each) { return each.number() != nullptr; };
  if (axes == nullptr || axes->size() != 3 || !std::all_of(axes->begin(), axes->end(), is_number)) {
    section.fields().fail(*position, "\"position\" must be a list of three numbers: x, y (up) and z");
    return place;
  }
  place.position = {*(*axes)[0].number(), *(*axes)[1].number(), *(*axes)[2].number()};
  if (const auto checked = world::check(place.position); !checked)
    section.fields().fail(*position, checked.error().cause);
  return place;
}

void add_avatar(Section& top, const Json& json, std::vector<StagePlan::Avatar>& avatars) {
  StagePlan::Avatar avatar;
  if (json.string() != nullptr) {
    avatar.character = paths::with_forward_slashes(*json.string());
  } else {
    Section section = top.inner(json, "an avatar");
    section.fields().require("character");
    section.read("name", avatar.name);
    avatar.character = read_path(section, "character");
  }
  if (avatar.name.empty()) avatar.name = paths::stem(name_of_character(paths::normal(avatar.character)));
  const auto is_namesake = [&](const StagePlan::Avatar& other) {
    return equal_ignoring_case(other.name, avatar.name);
  };
  if (std::any_of(avatars.begin(), avatars.end(), is_namesake))
    top.fields().fail(json, "two avatars are named " + in_quotes(avatar.name),
                      R"(give each a "name" of its own)");
  avatars.push_back(std::move(avatar));
}

PerformerPlan read_performer(Section& top, const Json& json, std::size_t seed) {
  Section section = top.inner(json, "a performer");
  section.fields().require("score");
  PerformerPlan plan{.place = read_place(section),
                     .score = read_path(section, "score"),
                     .character = read_path(section, "character")};
  section.read("name", plan.name);
  section.read("timeline", plan.timeline);
  section.read("rate", plan.timing.rate, show::Timing::least_rate, show::Timing::most_rate);
  std::size_t start_ms = 0;
  section.read("start_ms", start_ms, 0, largest_exact / 1000);
  section.read("seed", seed, 0, largest_exact);
  plan.timing.start = milliseconds(static_cast<std::int64_t>(start_ms));
  plan.timing.seed = seed;
  plan.timing.loop = section.take("loop") == nullptr || section.fields().boolean("loop");
  if (!plan.timing.loop && section.take("start_ms") == nullptr)
    section.fields().fail(json, R"(a performer that plays once needs a "start_ms")",
                          "give the milliseconds since 1970");
  return plan;
}

}  // namespace

StagePlan read_stage_plan(Section& world) {
  StagePlan plan{.room = read_path(world, "room")};
  world.read("sight_m", plan.sight_m, 1, 10'000);
  plan.earshot_m = std::min(plan.earshot_m, plan.sight_m);
  world.read("earshot_m", plan.earshot_m, 0, plan.sight_m);
  if (const Json* json = world.take("spawn")) {
    Section spawn = world.inner(*json, R"("spawn")");
    plan.spawn = read_place(spawn);
    spawn.read("radius_m", plan.spawn_radius_m, 0, 1000);
  }
  for (const Json& json : read_list(world, "avatars")) add_avatar(world, json, plan.avatars);
  if (plan.avatars.empty()) {
    for (const std::string_view name : stock::character_names) add_avatar(world, name, plan.avatars);
  }
  for (const Json& json : read_list(world, "performers"))
    plan.performers.push_back(read_performer(world, json, plan.performers.size()));
  return plan;
}

}  // namespace troupe::cli
