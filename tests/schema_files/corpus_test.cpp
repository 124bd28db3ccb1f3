#include <gmock/gmock.h>

#include <regex>

#include "base/base64.hpp"
#include "schema/unit.hpp"
#include "schema_files/files.hpp"
#include "support/support.hpp"
#include "troupe/schema/snapshot.hpp"
#include "troupe/schema/values.hpp"

// Real projects' schemas and snapshots, and the bundles that SpatialOS's own compiler made of them.

namespace troupe::schema {
namespace {

namespace fs = std::filesystem;
using test::must;

std::vector<Source> sources_of(const fs::path& project) {
  return must(load_roots(std::vector{project / "schema"}));
}

Json json_in(const fs::path& file) {
  return must(parse_json(test::read_bytes(file)));
}

const Json::Array& list(const Json& json, std::string_view name) {
  return *json.find(name)->array();
}

const std::string& text(const Json& json, std::string_view name) {
  return *json.find(name)->string();
}

/// By qualified name.
std::map<std::string, Json> definitions_in(const Json& bundle) {
  std::map<std::string, Json> all;
  for (const Json& file : list(bundle, "schemaFiles")) {
    for (const char* kind : {"enums", "types", "components"}) {
      for (const Json& definition : list(file, kind)) all[text(definition, "qualifiedName")] = definition;
    }
  }
  return all;
}

/// Also without `self_constraint`, which is newer than the bundles.
Json without_places(Json json) {
  if (Json::Array* items = json.array()) {
    std::erase_if(*items, [](const Json& item) {
      return item.find("name") != nullptr && *item.find("name") == Json("self_constraint");
    });
    for (Json& item : *items) item = without_places(std::move(item));
  } else if (Json::Object* members = json.object()) {
    std::erase_if(*members, [](const JsonMember& member) { return member.name == "sourceReference"; });
    for (JsonMember& member : *members) member.value = without_places(std::move(member.value));
  }
  return json;
}

Json in_newer_layout(const Json& json);

void add_in_newer_layout(Json::Object& object, const JsonMember& member) {
  static const std::map<std::string, std::string> renamed = {{"valueDefinitions", "values"},
                                                             {"fieldDefinitions", "fields"},
                                                             {"eventDefinitions", "events"},
                                                             {"commandDefinitions", "commands"}};
  const auto& [name, value] = member;
  if (name == "field" || name == "number") return;  // They repeat what an argument's name says.
  if (name == "identifier") return set(object, "name", text(value, "name"));
  if (name == "bytesValue") return set(object, name, to_base64(*value.string()));
  set(object, renamed.contains(name) ? renamed.at(name) : name, in_newer_layout(value));
}

Json in_newer_layout(const Json& json) {
  if (json.array() != nullptr) {
    Json::Array items;
    for (const Json& item : *json.array()) items.push_back(in_newer_layout(item));
    return items;
  }
  if (json.object() == nullptr) return json;
  if (json.find("qualifiedName") != nullptr) return text(json, "qualifiedName");
  if (json.find("enum") != nullptr && json.find("name") != nullptr)
    return Json::Object{{"enum", in_newer_layout(*json.find("enum"))}, {"value", text(json, "name")}};
  Json::Object object;
  for (const JsonMember& member : *json.object()) add_in_newer_layout(object, member);
  if (json.find("eventIndex") != nullptr || json.find("commandIndex") != nullptr) {
    for (JsonMember& member : object) {
      if (const Json* type = member.value.find("type")) member.value = Json(*type);
    }
  }
  return object;
}

Json definition_in_newer_layout(const Json& older, const Schema& schema) {
  const std::string& name = text(*older.find("identifier"), "qualifiedName");
  Json::Object object = *in_newer_layout(older).object();
  set(object, "qualifiedName", name);
  if (older.find("componentId") == nullptr) {
    set(object, "outerType", schema.type(scope_of(name)) != nullptr ? scope_of(name) : "");
  } else if (older.find("dataDefinition") == nullptr) {
    set(object, "dataDefinition", "");
  }
  return object;
}

/// Of every definition and member.
std::map<std::string, Place> places_in(const File& file) {
  std::map<std::string, Place> places;
  const auto add = [&](const Declaration& owner, const auto& members) {
    places[owner.name] = owner.place;
    for (const Declaration& member : members) places[owner.name + "." + member.name] = member.place;
  };
  for (const Enum& enumeration : file.enums) add(enumeration, enumeration.values);
  for (const Type& type : file.types) add(type, type.fields);
  for (const Component& component : file.components) {
    add(component, component.own.fields);
    add(component, component.events);
    add(component, component.commands);
  }
  return places;
}

TEST(RealSchemas, AllCompileWithNoWarning) {
  CORPUS_OR_SKIP(data, "world/data");
  int roots = 0;
  for (const fs::path& project : fs::directory_iterator(data)) {
    if (!fs::exists(project / "schema")) continue;
    ++roots;
    Report report;
    const auto schema = compile_for_world(sources_of(project), report);
    ASSERT_EQ(test::text_of(report), "");
    EXPECT_TRUE(bundle_of(must(read_bundle(bundle_of(*schema)))) == bundle_of(*schema)) << project;
  }
  EXPECT_EQ(roots, 7);
}

TEST(RealSchemas, WithComponentSetsParse) {
  CORPUS_OR_SKIP(root, "world/data/syntax-only/unreal-v15");
  const auto sources = must(load_roots(std::vector{root}));
  Report report;
  std::size_t sets = 0;
  for (const Source& source : sources) sets += parse(source, report).value_or(Unit{}).file.sets.size();
  EXPECT_EQ(test::text_of(report), "");
  EXPECT_EQ(sets, 2);
}

TEST(NewerBundles, EqualOursFileForFile) {
  CORPUS_OR_SKIP(data, "world/data");
  // The sources gained their editor's icons after the bundle was made.
  const std::regex icon_lines(R"(import ".*worker_inspector.schema";\s*|\[.*ComponentIcon.*\]\s*)");
  int compared = 0;
  for (const char* project : {"unity-name-clash", "unity-gdk"}) {
    std::map<std::string, Json> ours;
    auto sources = sources_of(data / project);
    for (Source& source : sources) source.text = std::regex_replace(source.text, icon_lines, "");
    const Json bundle = bundle_of(must(compile(sources)));
    for (const Json& file : list(bundle, "schemaFiles")) ours[text(file, "canonicalPath")] = file;
    for (const fs::path& expected : fs::directory_iterator(data / project / "expected")) {
      const Json official = json_in(expected);
      for (const Json& file : list(official, "schemaFiles")) {
        const std::string& path = text(file, "canonicalPath");
        if (!fs::exists(data / project / "schema" / path)) continue;
        ++compared;
        EXPECT_EQ(ours[path], file) << path;
      }
    }
  }
  EXPECT_EQ(compared, 10);
}

TEST(NewerBundles, DescribeOurLibrary) {
  CORPUS_OR_SKIP(expected, "world/data/unity-gdk/expected/exhaustive_bundle.json");
  auto official = definitions_in(json_in(expected));
  auto ours = definitions_in(bundle_of(must(compile({}))));
  ours.erase("improbable.ComponentInterest.SelfConstraint");
  ours.erase("improbable.ShardedMap");
  EXPECT_EQ(ours.size(), 26);
  for (const auto& [name, definition] : ours)
    EXPECT_EQ(without_places(definition), without_places(official[name]));
}

// The annotated file of the newer bundle is not at hand, but the older project's becomes it with three edits.
TEST(NewerBundles, HoldTheSameAnnotationsAsOurs) {
  CORPUS_OR_SKIP(data, "world/data");
  std::string source =
      test::read_bytes(data / "unity-tests/schema/improbable/gdk/tests/exhaustive_test.schema");
  source.replace(0, source.find('['),
                 "package improbable.test_schema;\n\ntype SomeType {}\nenum SomeEnum { FOO = 0; }\n\n");
  source = std::regex_replace(source, std::regex("FIRST_VALUE"), "FOO");
  auto ours = definitions_in(bundle_of(must(compile(std::vector<Source>{{"a.schema", source}}))));
  int compared = 0;
  for (const auto& [name, official] :
       definitions_in(json_in(data / "unity-gdk/expected/exhaustive_bundle.json"))) {
    if (list(official, "annotations").empty()) continue;
    ++compared;
    EXPECT_EQ(ours[name], official) << name;
  }
  EXPECT_EQ(compared, 5);
}

TEST(NewerBundles, CanBeRead) {
  CORPUS_OR_SKIP(expected, "world/data/unity-gdk/expected/exhaustive_bundle.json");
  EXPECT_TRUE(bundle_of(must(read_bundle(json_in(expected)))) == json_in(expected));
}

TEST(OlderBundle, HasTheSameDefinitionsAsOurs) {
  CORPUS_OR_SKIP(project, "world/data/unity-tests");
  auto sources = sources_of(project);
  sources.push_back({"vectors.schema", R"(package p; import "improbable/vector3.schema";)"});
  const Schema schema = must(compile(sources));
  auto ours = definitions_in(bundle_of(schema));
  const Json official = json_in(project / "expected/exhaustive_bundle.json");
  int compared = 0;
  for (const JsonMember& kind : *official.find("v1")->object()) {
    for (const Json& older : *kind.value.array()) {
      const Json expected = definition_in_newer_layout(older, schema);
      EXPECT_EQ(without_places(ours[text(expected, "qualifiedName")]), expected);
      ++compared;
    }
  }
  EXPECT_EQ(compared, 62);
}

TEST(OlderBundle, HasTheSamePlacesAsOurs) {
  CORPUS_OR_SKIP(project, "world/data/unity-tests");
  const Json official = json_in(project / "expected/exhaustive_bundle.json");
  const Json& references = *official.find("sourceMapV1")->find("sourceReferences");
  const Schema schema = must(compile(sources_of(project)));
  int compared = 0;
  for (const File& file : schema.files()) {
    if (!fs::exists(project / "schema" / file.path)) continue;
    // The bundle was made from copies of these, which began five lines lower.
    const std::uint32_t header_lines = file.path.starts_with("from_gdk_packages/") ? 5 : 0;
    for (const auto& [name, place] : places_in(file)) {
      const Json* reference = references.find(name);
      ASSERT_NE(reference, nullptr) << name;
      EXPECT_EQ(*reference->find("line"), Json(header_lines + place.line)) << name;
      EXPECT_EQ(*reference->find("column"), Json(place.column)) << name;
      ++compared;
    }
  }
  EXPECT_GT(compared, 170);
}

TEST(RealSnapshots, RoundTripInBothForms) {
  CORPUS_OR_SKIP(data, "world/data");
  const std::map<std::string, std::size_t> counts = {{"deployment-manager/snapshots/empty.snapshot", 0},
                                                     {"rust-sdk/snapshots/default.snapshot", 1},
                                                     {"unity-gdk/snapshots/default.snapshot", 22}};
  for (const auto& [path, count] : counts) {
    const Schema schema = must(compile(sources_of((data / path).parent_path().parent_path())));
    const std::vector<Entity> entities = must(load_snapshot(schema, data / path));
    EXPECT_EQ(entities.size(), count);
    EXPECT_EQ(must(read_snapshot(schema, binary_snapshot(entities))), entities);
    Report report;
    EXPECT_EQ(must(read_snapshot(schema, must(json_snapshot(schema, entities, report)))), entities) << path;
    EXPECT_EQ(test::text_of(report), "");
  }
}

}  // namespace
}  // namespace troupe::schema
