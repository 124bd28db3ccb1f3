// The schema language, its bundles, snapshots and world.json.

#include "schema/schemas.hpp"

#include "playback.hpp"
#include "schema_files/gzip.hpp"
#include "serve/world_file.hpp"
#include "targets.hpp"
#include "troupe/schema/snapshot.hpp"

namespace troupe::fuzz {
namespace {

using test::must;

void use_values(const schema::Schema& compiled, std::uint64_t choice) {
  std::mt19937_64 random(choice);
  for (const schema::File& file : compiled.files()) {
    if (file.path.starts_with("improbable/")) continue;
    for (const schema::Type& type : file.types) {
      const Result<Json> json = to_json(compiled, type.name, schema::random_bytes(type, random, 1));
      if (json) std::ignore = from_json(compiled, type.name, *json);
    }
  }
}

bool use_schema(std::string_view bytes) {
  const Result<Json> bundle = parse_json(bytes);
  const Result<schema::Schema> compiled =
      bundle ? schema::read_bundle(*bundle) : schema::compile_text(std::string(bytes));
  if (!compiled) return false;
  const std::uint64_t choice = choice_for(bytes);
  use_values(*compiled, choice);
  if (choice % 8 == 0) must(schema::read_bundle(bundle_of(*compiled)));
  return true;
}

Seeds schemas() {
  const std::string small = test::read_bytes("tests/fuzz/seeds/schema/lamp.schema");
  return {schema::sample_text(), to_compact_text(bundle_of(must(schema::compile_text(small))))};
}

bool use_snapshot(std::string_view bytes) {
  const Result<std::string> plain = is_gzip(bytes) ? gunzip(bytes, 1 << 20) : std::string(bytes);
  if (!plain) return false;
  const Result<std::vector<schema::Entity>> entities = read_snapshot(schema::sample(), *plain);
  if (!entities) return false;
  promise(must(read_snapshot(schema::sample(), binary_snapshot(*entities))) == *entities,
          "a snapshot reads back as it was");
  Report report;
  if (const Result<std::string> json = json_snapshot(schema::sample(), *entities, report))
    must(read_snapshot(schema::sample(), *json));
  return true;
}

Seeds snapshots() {
  Seeds seeds;
  std::mt19937_64 random(1);
  for (const schema::ComponentId id : {schema::crate_id, schema::everything_id}) {
    const std::string data = schema::random_bytes(*schema::sample().component(id)->data.type, random);
    const std::vector<schema::Entity> entities{{7, {{id, must(normalise(schema::sample(), id, data))}}}};
    Report report;
    seeds.insert(seeds.end(), {binary_snapshot(entities), gzip(binary_snapshot(entities)),
                               must(json_snapshot(schema::sample(), entities, report))});
  }
  return seeds;
}

bool use_world_file(std::string_view bytes) {
  Result<Json> json = parse_json(bytes);
  if (!json || json->find("schemas") != nullptr) return false;  // Those would be sought anywhere on the disk.
  Report report;
  return cli::read_world_file({.json = std::move(*json)}, report).has_value();
}

}  // namespace

std::vector<Target> schema_targets() {
  return {
      {"schema", use_schema, schemas},
      {"snapshot", use_snapshot, snapshots},
      {"world-file", use_world_file, [] { return Seeds{test::read_bytes("examples/world/world.json")}; }}};
}

}  // namespace troupe::fuzz
