#include "serve/stage.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>

#include "base/text.hpp"
#include "cast/suiting.hpp"
#include "disk/disk.hpp"
#include "formats/table/file_names.hpp"
#include "net/crypto.hpp"
#include "production/inputs.hpp"
#include "show/packing.hpp"
#include "show/unpacking.hpp"
#include "troupe/base/random.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

static_assert(show::Pack::most_bytes == limits::asset_bytes);

/// Packs the files that a world names, each once, and gives their hashes.
class Packer {
 public:
  struct PackedScore {
    std::string hash;
    std::string timeline;
    std::string usual_character;
  };

  /// It refers to `assets` and `report`.
  Packer(const fs::path& folder, std::vector<std::string>& assets, Report& report)
      : folder_(fs::absolute(folder)), assets_(assets), report_(report) {}

  Result<std::string> character(const std::string& source) {
    if (const auto known = characters_.find(source); known != characters_.end()) return known->second;
    const std::string path = is_stock_character(source) ? source : (folder_ / source).string();
    return show::pack_character(disk(), path, report_).map([&](std::string&& bytes) {
      return characters_[source] = keep(std::move(bytes));
    });
  }

  Result<PackedScore> score(const std::string& source, const std::string& timeline) {
    if (const auto known = scores_.find({source, timeline}); known != scores_.end()) return known->second;
    const fs::path file = folder_ / source;
    const std::size_t told_before = report_.items.size();
    Result<PackedScore> packed = pack_score(file, timeline);
    const auto name_file = [&](Diagnostic& item) {
      if (item.file.empty()) item.file = file.string();
    };
    std::for_each(report_.items.begin() + static_cast<std::ptrdiff_t>(told_before), report_.items.end(),
                  name_file);
    if (packed) scores_[{source, timeline}] = *packed;
    if (!packed) name_file(packed.error());
    return packed;
  }

 private:
  Result<PackedScore> pack_score(const fs::path& file, std::string timeline) {
    Result<Imported> imported = production::read_input(file).and_then([&](const std::string& bytes) {
      return read_score(bytes, report_, production::reader_beside(file), production::clip_name_for(file));
    });
    if (!imported && is_unclaimed(imported.error()))
      imported.error().remedy = "a performer needs a score, which `troupe perform` makes from a voice";
    if (!imported) return failure(imported.error());
    if (timeline.empty() && !imported->score.timelines.empty()) timeline = imported->score.timelines[0].name;
    const auto near = [&](std::string_view name) -> std::optional<std::string> {
      const std::optional<fs::path> folder = production::folder_near(file, name);
      return folder ? std::optional(folder->string()) : std::nullopt;
    };
    Result<std::string> bytes =
        show::pack_score(imported->score, timeline, disk(),
                         {file.parent_path().string(), near("sounds"), near("sprites")}, report_);
    if (!bytes) return failure(bytes.error());
    return show::Act::open(*bytes, timeline).map([&](const show::Act& act) {
      return PackedScore{keep(std::move(*bytes)), timeline, std::string(stock_character_for(act.clip))};
    });
  }

  std::string keep(std::string bytes) { return net::sha256_hex(assets_.emplace_back(std::move(bytes))); }

  fs::path folder_;
  std::vector<std::string>& assets_;
  Report& report_;
  std::map<std::string, std::string> characters_;
  std::map<std::pair<std::string, std::string>, PackedScore> scores_;
};

/// A room is packed as a character is.
Diagnostic in_words_for_a_room(Diagnostic fault) {
  if (fault.cause.find("character") == std::string::npos) return fault;
  fault.cause = disk().exists(fault.file) ? "this is no room" : "there is no such file";
  fault.remedy = "a room is a glTF or GLB file";
  return fault;
}

/// Puts hashes in place of the plan's paths.
Result<void> pack(StagePlan& plan, Packer& packer) {
  std::vector<std::string*> characters;
  if (!plan.room.empty()) {
    Result<std::string> hash = packer.character(plan.room);
    if (!hash) return failure(in_words_for_a_room(std::move(hash.error())));
    plan.room = *hash;
  }
  for (StagePlan::Avatar& avatar : plan.avatars) characters.push_back(&avatar.character);
  for (PerformerPlan& performer : plan.performers) {
    const Result<Packer::PackedScore> score = packer.score(performer.score, performer.timeline);
    if (!score) return failure(score.error());
    performer.score = score->hash;
    performer.timeline = score->timeline;
    if (performer.character.empty()) performer.character = score->usual_character;
    characters.push_back(&performer.character);
  }
  for (std::string* source : characters) {
    const Result<std::string> hash = packer.character(*source);
    if (!hash) return failure(hash.error());
    *source = *hash;
  }
  return {};
}

Json::Object describe(const StagePlan& plan) {
  Json::Array avatars;
  for (const StagePlan::Avatar& avatar : plan.avatars)
    avatars.emplace_back(Json::Object{{"name", avatar.name}, {"character", avatar.character}});
  const world::Coordinates& at = plan.spawn.position;
  Json::Object spawn{{"position", Json::Array{at.x, at.y, at.z}}, {"facing_deg", plan.spawn.yaw_deg}};
  Json::Object stage;
  set(stage, "room", plan.room.empty() ? Json() : Json(plan.room));
  set(stage, "spawn", std::move(spawn));
  set(stage, "avatars", std::move(avatars));
  set(stage, "earshot_m", plan.earshot_m);
  return stage;
}

/// Guests are spread out, so that they do not arrive inside one another.
Place arrival_of(const StagePlan& plan, const std::string& worker) {
  const Random random(std::hash<std::string>()(worker));
  const double angle = random.at(0).between(0, 2 * std::numbers::pi);
  const double distance = plan.spawn_radius_m * std::sqrt(random.at(1).unit());
  Place place = plan.spawn;
  place.position.x += distance * std::cos(angle);
  place.position.z += distance * std::sin(angle);
  return place;
}

Result<schema::Entity> admit(const StagePlan& plan, const world::Login& login, const net::Guest& guest) {
  const auto avatar =
      std::find_if(plan.avatars.begin(), plan.avatars.end(), [&](const StagePlan::Avatar& each) {
        return guest.avatar.empty() || equal_ignoring_case(each.name, guest.avatar);
      });
  if (avatar == plan.avatars.end()) {
    std::string names;
    for (const StagePlan::Avatar& each : plan.avatars)
      names += (names.empty() ? "" : ", ") + in_quotes(each.name);
    return failure({}, "this world has no avatar named " + in_quotes(guest.avatar) + ", only " + names);
  }
  return guest_entity(
      {login.id, guest.name, arrival_of(plan, login.id), avatar->character, plan.sight_m, plan.earshot_m});
}

}  // namespace

Result<void> add_stage(StagePlan plan, const fs::path& folder, net::NodeOptions& options, Report& report) {
  Packer packer(folder, options.assets, report);
  return pack(plan, packer).map([&] {
    for (const PerformerPlan& performer : plan.performers)
      options.fixtures.push_back(performer_entity(performer));
    options.stage = describe(plan);
    options.guest_entity = std::bind_front(admit, std::move(plan));
  });
}

}  // namespace troupe::cli
