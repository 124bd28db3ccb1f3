#include "schema/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tao/pegtl.hpp>

#include "base/text.hpp"
#include "schema/unit.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::schema {
namespace {

namespace peg = tao::pegtl;
using Kind = Syntax::Kind;

/// Ends the parse, since PEGTL has no other way to give up on every alternative at once.
struct Fault {
  Diagnostic diagnostic;
};

class Input : public peg::memory_input<peg::tracking_mode::eager, peg::eol::lf_crlf, const char*> {
 public:
  explicit Input(std::string_view text) : memory_input(text.data(), text.size(), "") {}

  [[nodiscard]] Place place() const {
    return {static_cast<std::uint32_t>(line()), static_cast<std::uint32_t>(column())};
  }

  /// The word or sign that comes next, for a message.
  [[nodiscard]] std::string next_token() const {
    if (empty()) return "the end of the file";
    const auto is_wide = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
    const auto is_word = [](char c) {
      return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    const char* last = std::find_if_not(current(), end(), is_wide(*current()) ? +is_wide : +is_word);
    const std::string token = in_quotes(std::string(current(), std::max(last, current() + 1)));
    return is_wide(*current()) ? token + ", which is not ASCII" : token;
  }

  [[noreturn]] static void fail(Place place, std::string cause) {
    throw Fault{failure(to_string(place), std::move(cause)).value()};
  }

  std::vector<Syntax> nodes;  // Those that have no parent yet.
  int depth = 0;
  Place token_end;
};

/// Text as a template's argument.
template <std::size_t size>
struct Words {
  constexpr Words(const char (&words)[size]) { std::copy_n(words, size, text); }
  char text[size]{};
};

/// A rule that runs `Step::run` on the input, which may match other rules with `matches`.
template <class Step>
struct Custom {
  using rule_t = Custom;
  using subs_t = peg::empty_list;
  static bool match(Input& in) { return Step::run(in); }
};

template <class... Rules>
bool matches(Input& in) {
  return peg::parse<peg::seq<Rules...>, peg::nothing, peg::normal, peg::apply_mode::nothing,
                    peg::rewind_mode::required>(in);
}

/// Makes a node of what the rules match. The nodes that they make become its children.
template <Kind kind, class... Rules>
struct Node : Custom<Node<kind, Rules...>> {
  static bool run(Input& in) {
    const char* start = in.current();
    Syntax node{kind, in.place()};
    const auto older = static_cast<std::ptrdiff_t>(in.nodes.size());
    const bool matched = matches<Rules...>(in);
    node.children.assign(std::move_iterator(in.nodes.begin() + older), std::move_iterator(in.nodes.end()));
    in.nodes.resize(older);
    node.text = std::string_view(start, in.current() - start);
    if (matched) in.nodes.push_back(std::move(node));
    return matched;
  }
};

template <class... Rules>
struct Nested : Custom<Nested<Rules...>> {
  static bool run(Input& in) {
    if (++in.depth > limits::nesting)
      Input::fail(in.place(), fmt::format("this is nested past the limit of {} levels", limits::nesting));
    const bool matched = matches<Rules...>(in);
    --in.depth;
    return matched;
  }
};

template <Words cause>
struct Refuse : Custom<Refuse<cause>> {
  static bool run(Input& in) { Input::fail(in.place(), cause.text); }
};

template <Words what>
struct Expected : Custom<Expected<what>> {
  static bool run(Input& in) {
    // A forgotten semicolon belongs to the line before.
    const Place place = std::string_view(what.text) == "\";\"" ? in.token_end : in.place();
    Input::fail(place, fmt::format("expected {}, but found {}", what.text, in.next_token()));
  }
};

template <Words word>
struct Spelt : Custom<Spelt<word>> {
  static bool run(Input& in) {
    const std::string_view text = word.text;
    if (!std::string_view(in.current(), in.size()).starts_with(text)) return false;
    in.bump_in_this_line(text.size());
    return true;
  }
};

// clang-format off
namespace grammar {

using peg::at, peg::not_at, peg::one, peg::opt, peg::plus, peg::seq, peg::sor, peg::star, peg::until;

template <class Rule, Words what> using Need = sor<Rule, Expected<what>>;

struct LineComment : seq<peg::two<'/'>, until<peg::eolf>> {};
struct BlockComment : seq<at<Spelt<"/*">>, sor<seq<Spelt<"/*">, until<Spelt<"*/">>>,
                                               Refuse<"this comment is never closed">>> {};
struct Space : star<sor<peg::space, LineComment, BlockComment>> {};
struct Gap : Custom<Gap> {
  static bool run(Input& in) {
    in.token_end = in.place();
    return matches<Space>(in);
  }
};

template <char sign> using Sign = seq<one<sign>, Gap>;
template <Words word> using Keyword = seq<Spelt<word>, not_at<sor<peg::identifier_other, one<'.'>>>, Gap>;
struct Semicolon : Need<Sign<';'>, "\";\""> {};
struct Equals : Need<Sign<'='>, "\"=\""> {};
struct Open : Need<Sign<'{'>, "\"{\""> {};
template <class Item, char close, Words what>
using Items = seq<star<Item, sor<Sign<','>, at<one<close>>, Expected<what>>>, Need<Sign<close>, "a value">>;

struct Dotted : peg::list<peg::identifier, one<'.'>> {};
struct Path : seq<opt<one<'.'>>, Dotted> {};
struct Name : Need<seq<Node<Kind::name, peg::identifier>, Gap>, "a name"> {};
struct Reference : seq<Node<Kind::name, Path>, Gap> {};
struct TypeName : Need<Reference, "the name of a type"> {};
struct Digits : plus<peg::digit> {};
struct Whole : Need<seq<Node<Kind::number, Digits>, Gap>, "a whole number with no sign"> {};
struct Number : seq<Node<Kind::number, opt<one<'-'>>, Digits, opt<one<'.'>, Digits>,
                         opt<one<'e', 'E'>, opt<one<'+', '-'>>, Digits>>, Gap> {};
struct Quoted : seq<one<'"'>, until<one<'"'>, opt<one<'\\'>>, peg::not_one<'\n'>>> {};
struct String : seq<at<one<'"'>>, sor<Node<Kind::string, Quoted>, Refuse<"this string is never closed">>, Gap> {};

struct Value;
struct Label : seq<at<peg::identifier, Space, one<'='>>, Node<Kind::label, peg::identifier>, Gap, Equals> {};
struct Argument : sor<seq<Label, Need<Value, "a value">>, Value> {};
struct Instance : Node<Kind::instance, Reference, Sign<'('>, Nested<Items<Argument, ')', "\",\" or \")\"">>> {};
struct List : Node<Kind::list, Sign<'['>, Nested<Items<Value, ']', "\",\" or \"]\"">>> {};
struct Entry : seq<Value, Need<Sign<':'>, "\":\"">, Need<Value, "a value">> {};
struct Map : Node<Kind::map, Sign<'{'>, Nested<Items<Entry, '}', "\",\" or \"}\"">>> {};
struct Value : sor<Number, String, List, Map, Instance, Reference> {};
struct Annotation : Node<Kind::annotation, Sign<'['>, sor<Instance, TypeName>, Need<Sign<']'>, "\"]\"">> {};
template <class Rule, Words what> using Annotated = sor<Rule, seq<plus<Annotation>, Need<Rule, what>>>;

struct Inner : seq<TypeName, opt<at<one<'<'>>,
                                 Refuse<"collections do not nest, so wrap the inner one in a type">>> {};
struct Close : Need<Sign<'>'>, "\">\""> {};
struct Collection : sor<Node<Kind::option_of, Keyword<"option">, Sign<'<'>, Inner, Close>,
                        Node<Kind::list_of, Keyword<"list">, Sign<'<'>, Inner, Close>,
                        Node<Kind::map_of, Keyword<"map">, Sign<'<'>, Inner, Need<Sign<','>, "\",\"">, Inner, Close>> {};
struct Transient : Node<Kind::transient, Keyword<"transient">, not_at<peg::identifier, Space, one<'='>>> {};
struct Field : Node<Kind::field, opt<Transient>, sor<Collection, Reference>, Name, Equals, Whole, Semicolon> {};
// Keywords are not reserved, so "NAME NAME =" is a field whatever it starts with.
struct PlainField : seq<at<Path, Space, peg::identifier, Space, one<'='>>, Field> {};

struct EnumValue : Node<Kind::enum_value, at<peg::identifier>, Name, Equals, Whole, Semicolon> {};
struct Enum : Node<Kind::enumeration, Keyword<"enum">, Name, Open, star<Annotated<EnumValue, "a value's name">>,
                   Need<Sign<'}'>, "a value's name or \"}\"">> {};

struct Type;
struct TypeMember : Annotated<sor<PlainField, Type, Enum, Field>, "a field, a type or an enum"> {};
struct Type : Node<Kind::type, Keyword<"type">, Name, Open, Nested<star<TypeMember>>,
                   Need<Sign<'}'>, "a field, a type, an enum or \"}\"">> {};

struct Id : Node<Kind::id, Keyword<"id">, Sign<'='>, Whole, Semicolon> {};
struct Data : Node<Kind::data, Keyword<"data">, TypeName, Semicolon> {};
struct Event : Node<Kind::event, Keyword<"event">, TypeName, Name, Semicolon> {};
struct Command : Node<Kind::command, Keyword<"command">, TypeName, Name, Need<Sign<'('>, "\"(\"">, TypeName,
                      Need<Sign<')'>, "\")\"">, Semicolon> {};
struct Misplaced : seq<at<sor<Keyword<"type">, Keyword<"enum">>>,
                       Refuse<"a component cannot hold a type or an enum, so move this out of it">> {};
struct ComponentMember : sor<Id, PlainField, Data, Annotated<sor<PlainField, Event, Command, Misplaced, Field>,
                                                             "a field, an event or a command">> {};
struct Component : Node<Kind::component, Keyword<"component">, Name, Open, star<ComponentMember>,
                        Need<Sign<'}'>, "a field, an event, a command or \"}\"">> {};

struct Set : Node<Kind::set, Keyword<"component_set">, Name, Open, Need<Id, "\"id =\"">,
                  Need<Keyword<"components">, "\"components\"">, Equals, Need<Sign<'['>, "\"[\"">,
                  Items<Reference, ']', "\",\" or \"]\"">, Semicolon, Need<Sign<'}'>, "\"}\"">> {};

struct Package : Node<Kind::package, Keyword<"package">, Need<Node<Kind::name, Dotted>, "a name">, Gap, Semicolon> {};
struct Import : Node<Kind::import_line, Keyword<"import">, Need<String, "a path in double quotes">, Semicolon> {};
struct Definition : Annotated<sor<Enum, Type, Component, Set>, "something to annotate"> {};
struct File : Node<Kind::file, Gap, Need<Package, "\"package NAME;\" first">, star<Import>, star<Definition>,
                   Need<peg::eof, "\"type\", \"enum\", \"component\" or \"component_set\"">> {};

}  // namespace grammar
// clang-format on

}  // namespace

Result<Syntax> parse_syntax(std::string_view text) {
  Input in(text);
  try {
    matches<grammar::File>(in);
  } catch (const Fault& fault) {
    return failure(fault.diagnostic);
  }
  return std::move(in.nodes.front());
}

}  // namespace troupe::schema
