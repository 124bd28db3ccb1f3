#include <fmt/format.h>

#include "schema/library.hpp"
#include "schemas.hpp"

namespace troupe::schema {
namespace {

using testing::StartsWith;

struct Fault {
  std::string text;  // Starts on line 2.
  int column;
  std::string message;
};

void expect_faults(const std::vector<Fault>& faults, const std::string& first_line = "package p;") {
  for (const Fault& fault : faults) {
    EXPECT_THAT(
        error_of(compile_text(first_line + "\n" + fault.text)),
        StartsWith(fmt::format("a.schema: line 2, column {}: error: {}", fault.column, fault.message)))
        << fault.text;
  }
}

TEST(Language, LocatesFaultsOfSyntax) {
  EXPECT_EQ(error_of(compile_text("type A {}")),
            R"(a.schema: line 1, column 1: error: expected "package NAME;" first, but found "type")");
  expect_faults({
      {"type A { int32 x = 1\n}", 21, R"(expected ";", but found "}")"},
      {"type A { int32 x = -1; }", 20, "expected a whole number"},
      {"type A { int32 x = 4294967296; }", 20, R"("4294967296" does not fit in 32 bits)"},
      {"type A { int32 = 1; }", 16, "expected a name"},
      {"type A {", 9, R"(expected a field, a type, an enum or "}", but found the end of the file)"},
      {"type Café {}", 9, R"(expected "{", but found "é", which is not ASCII)"},
      {"message A {}", 1, R"(expected "type", "enum", "component" or "component_set")"},
      {"/* open", 1, "this comment is never closed"},
      {"import \"b.schema;\n\"", 8, "this string is never closed"},
      {"type A { list<list<int32>> x = 1; }", 19, "collections do not nest"},
      {"component C { id = 100; type A {} }", 25, "a component cannot hold a type"},
      {"type A {} [A]", 14, "expected something to annotate"},
      {R"([A("\q")] type A { string s = 1; })", 4, R"(\q is not an escape)"},
      {R"([A("\ud800")] type A { string s = 1; })", 4, R"(\ud800 is not an escape)"},
  });
}

TEST(Language, LocatesFaultsOfIdsAndMembers) {
  expect_faults({
      {"component C {}", 1, "the component has no id"},
      {"component C { id = 100; id = 101; }", 25, "the component has an id already"},
      {"component C { id = 99; }", 1, "component id 99 is reserved"},
      {"component C { id = 19000; }", 1, "component id 19000 is reserved"},
      {"component C { id = 19999; }", 1, "component id 19999 is reserved"},
      {"component C { id = 536870912; }", 1, R"(the id of "p.C" is 536870912, but must be from 1)"},
      {"component C { id = 100; } component D { id = 100; }", 27, "component id 100 is taken by p.C"},
      {"type A { bool x = 0; }", 10, R"(the id of "x" is 0)"},
      {"type A { bool x = 1; bool y = 1; }", 22, R"(field id 1 is taken by "x")"},
      {"type A { bool x = 1; bool x = 2; }", 22, R"(there is a field called "x" already)"},
      {"enum E { A = 1; B = 1; }", 17, R"(the number 1 is taken by "A")"},
      {"enum E { A = 1; A = 2; }", 17, R"(there is a value called "A" already)"},
      {"type A { transient bool x = 1; }", 10, "only an option, a list or a map can be transient"},
      {"type A {} type A {}", 11, "p.A is also defined on line 2 of a.schema"},
      {"type A {} component C { id = 100; data A; bool x = 1; }", 43, R"(a component with "data" cannot)"},
      {"type A {} component C { id = 100; data A; data A; }", 43, "the component has its data already"},
      {"type A {} component C { id = 100; event A e; event A e; }", 46, "there is an event called"},
      {"type A { B b = 1; } type B { A a = 1; }", 30, "p.A would hold itself without end"},
      {"component C { id = 100; } component_set S { id = 1; components = [C, p.C]; }", 70,
       "p.C is in the set"},
  });
}

TEST(Language, LocatesFaultsOfNames) {
  expect_faults({
      {"type A { strng s = 1; }", 10, R"(there is no type or enum "strng"; did you mean "string"?)"},
      {"type A { improbable.Coordinates c = 1; }", 10,
       R"(improbable.Coordinates is in a file that this one does not import; add import "improbable/standard)"},
      {R"(import "b.schema";)", 1, R"(no root has the file "b.schema")"},
      {"component C { id = 100; C c = 1; }", 25, "p.C is a component, where only a type or enum will do"},
      {"component C { id = 100; event int32 e; }", 31, "int32 is a primitive, where only a type will do"},
      {"enum E {} component C { id = 100; command E go(E); }", 43, "p.E is an enum, where only a type"},
      {"component_set S { id = 1; components = [Nope]; }", 41, R"(there is no component "Nope")"},
  });
}

TEST(Language, LocatesFaultsOfAnnotations) {
  expect_faults(
      {
          {"[A(1)] type T {}", 2, R"(p.A needs a value for "e")"},
          {"[A(1, E.X, 2)] type T {}", 12, "p.A has no field left"},
          {"[A(n = 1, E.X)] type T {}", 11, "arguments must be all named or all in order"},
          {"[A(n = 1, n = 2)] type T {}", 11, R"("n" is given twice)"},
          {"[A(m = 1)] type T {}", 4, R"(p.A has no field "m")"},
          {"[A(-1, _)] type T {}", 4, "this is -1, but must be a whole number from 0 to 4294967295"},
          {"[A(\"1\", _)] type T {}", 4, "this must be a number"},
          {"[A(1, X)] type T {}", 7, "this must be written as p.E.VALUE"},
          {"[A(1, E.Y)] type T {}", 7, R"(p.E has no value "Y")"},
          {"[L([T])] type T {}", 5, "this must be an instance of p.A"},
          {"[L(1)] type T {}", 4, "this must be a list"},
      },
      "package p; enum E { X = 1; } type A { uint32 n = 1; option<E> e = 2; } type L { list<A> all = 1; }");
}

TEST(Language, NamesTheLimitOfNesting) {
  std::string chain = "type T20000 {}";
  for (int i = 0; i < 20'000; ++i) chain += fmt::format("type T{} {{ T{} t = 1; }}", i, i + 1);
  for (const std::string& text : {repeated("type A {", 100'000), "[A(" + repeated("[", 100'000), chain})
    EXPECT_THAT(error_of(compile_text("package p;" + text)), HasSubstr("past the limit of 128 levels"));
  EXPECT_TRUE(compile_text("package p;" + repeated("type A {", 128) + repeated("}", 128)));
}

TEST(Language, ReportsTheFaultsOfEveryFile) {
  Report report;
  const std::vector<Source> sources = {
      {"a.schema", "package a; type A { X x = 1; Y y = 2; }", "root/a.schema"},
      {"b.schema", "package b; component C { id = 7; }"}};
  EXPECT_FALSE(compile(sources, report));
  EXPECT_EQ(report.count(Severity::error), 3);
  EXPECT_THAT(test::text_of(report), HasSubstr("root/a.schema: line 1, column 30"));
}

TEST(Language, LooksNamesUpFromTheInsideOut) {
  const Schema schema = must(compile(std::vector<Source>{
      {"a.schema", R"(package a.b; import "./sub\up.schema";
          type T { type T {} T inner = 1; .a.b.T.T rooted = 2; option<b.T> outer = 3; Up up = 4; Later later = 5; }
          type Later {})"},
      {"sub/up.schema", R"(package a; import "a.schema"; type Up { list<b.T> all = 1; } type Later {})"}}));
  std::vector<std::string> names;
  for (const Field& field : schema.type("a.b.T")->fields) names.push_back(field.value.type->name);
  EXPECT_THAT(names, testing::ElementsAre("a.b.T.T", "a.b.T.T", "a.b.T", "a.Up", "a.b.Later"));
}

TEST(Language, ReservesNoKeyword) {
  const Schema schema = must(compile_text(R"(package type; type type {} type transient {} type list {}
      component component {
        type type = 1; type.type data = 2; transient id = 3; transient list<list> event = 4; list command = 5;
        id = 190000; event type event; command type command(type);
      })"));
  const Component& component = *schema.component("type.component");
  EXPECT_EQ(component.own.fields.size(), 5);
  EXPECT_FALSE(component.own.field(3)->transient);
  EXPECT_TRUE(component.own.field(4)->transient);
  EXPECT_EQ(component.commands.at(0).name, "command");
}

TEST(Language, ReadsFilesAsPeopleSaveThem) {
  std::string crlf;
  std::string cr;
  std::string utf16 = "\xFF\xFE";
  for (const char c : sample_text()) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    cr += c == '\n' ? '\r' : c;
    utf16.append({c, '\0'});
  }
  for (const std::string& text : {"\xEF\xBB\xBF" + crlf, cr, utf16, sample_text() + "/* é */ // \xE9"})
    EXPECT_TRUE(bundle_of(must(compile_text(text))) == bundle_of(sample()));
}

TEST(Language, TakesOneFileFromTwoRootsOnlyIfItIsTheSame) {
  const Source one{"a.schema", "package p; type A {}"};
  EXPECT_TRUE(compile(std::vector{one, one}));
  EXPECT_THAT(error_of(compile(std::vector{one, Source{"a.schema", "package q;"}})),
              HasSubstr("a different a.schema"));
}

TEST(Language, CompilesOrLocatesAFaultAfterAnyMutation) {
  std::mt19937_64 random(1);
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    const auto schema = compile_text(mutated(sample_text(), random));
    if (schema) continue;
    ++refused;
    EXPECT_THAT(error_of(schema), StartsWith("a.schema: line "));
  }
  EXPECT_GT(refused, 500);
}

TEST(Library, HasTroupesFilesOnImportOrForAWorld) {
  const Schema bare = must(compile({}));
  EXPECT_EQ(bare.component(60)->commands.at(0).name, "disconnect");
  EXPECT_EQ(bare.type("improbable.Vector3f"), nullptr);
  EXPECT_EQ(bare.type("troupe.EntityQuery"), nullptr);
  EXPECT_NE(must(compile_for_world({})).type("troupe.EntityQuery"), nullptr);
  EXPECT_TRUE(compile_text(
      R"(package p; import "improbable/vector3.schema"; type A { improbable.Vector3f v = 1; })"));
}

TEST(Library, MayBeCopiedIntoARoot) {
  std::vector<Source> copies;
  for (const Asset& file : library()) copies.push_back({std::string(file.path), std::string(file.bytes)});
  Report report;
  const auto schema = compile_for_world(copies, report);
  EXPECT_EQ(test::text_of(report), "");
  ASSERT_TRUE(schema);
  EXPECT_EQ(schema->files().size(), copies.size());
}

TEST(Library, OutranksACopyThatDiffersButKeepsWhatItAdds) {
  const std::string copy = R"(package improbable; type Coordinates { float x = 1; }
      component Extra { id = 65; Coordinates at = 1; })";
  for (const std::string path : {"improbable/standard_library.schema", "vendor/std.schema"}) {
    const std::string user =
        fmt::format(R"(package p; import "{}"; type A {{ improbable.Coordinates c = 1; }})", path);
    Report report;
    const auto schema = compile(std::vector<Source>{{path, copy}, {"a.schema", user}}, report);
    EXPECT_THAT(test::text_of(report), HasSubstr("improbable.Coordinates differs from the built-in one"));
    ASSERT_TRUE(schema);
    EXPECT_EQ(schema->component(65)->own.fields[0].value.type->fields.size(), 3);
    EXPECT_TRUE(read_bundle(bundle_of(*schema)));
  }
}

TEST(Bundle, ReadsBackAsTheSameSchema) {
  const Json bundle = bundle_of(sample());
  const Schema again = must(read_bundle(json_of(to_text(bundle))));
  EXPECT_TRUE(bundle_of(again) == bundle);
  EXPECT_EQ(must(normalise(again, everything_id, "")), must(normalise(sample(), everything_id, "")));
}

TEST(Bundle, HoldsAnnotationsAndSets) {
  const std::string text = to_compact_text(bundle_of(sample()));
  EXPECT_THAT(text, HasSubstr(R"("stringValue":"a \"box\"\n")"));
  EXPECT_THAT(text, HasSubstr(R"("bytesValue":"/w==")"));
  EXPECT_THAT(text, HasSubstr(R"("componentSetId":5)"));
  EXPECT_THAT(text, HasSubstr(R"("component":"game.Crate")"));
}

TEST(Bundle, IsCheckedAsSourcesAre) {
  EXPECT_THAT(error_of(read_bundle(json_of("{}"))), HasSubstr("schemaFiles"));
  std::string text = to_compact_text(bundle_of(sample()));
  text.replace(text.find(R"("enum":"game.Wood"})"), 19, R"("enum":"game.Iron"})");
  EXPECT_THAT(error_of(read_bundle(json_of(text))), HasSubstr("game.Iron"));
}

TEST(Library, HasTheStandardIdsAndEmptyTypes) {
  const Schema bare = must(compile({}));
  for (const auto& [id, name] : std::vector<std::pair<ComponentId, std::string>>{
           {50, "EntityAcl"}, {53, "Metadata"}, {54, "Position"}, {55, "Persistence"}, {58, "Interest"}}) {
    ASSERT_NE(bare.component(id), nullptr) << name;
    EXPECT_EQ(bare.component(id), bare.component("improbable." + name));
  }
  for (const char* name : {"improbable.ShardedMap", "improbable.ComponentInterest.SelfConstraint"}) {
    ASSERT_NE(bare.type(name), nullptr) << name;
    EXPECT_TRUE(bare.type(name)->fields.empty());
  }
}

}  // namespace
}  // namespace troupe::schema
