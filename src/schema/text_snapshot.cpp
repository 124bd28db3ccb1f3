#include "schema/text_snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/changes.hpp"
#include "schema/escapes.hpp"
#include "schema/lookup.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::schema {
namespace {

/// Words, strings and signs. After a fault it has no more, so that a reader checks once.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view peek() const { return next_; }
  [[nodiscard]] bool at_string() const { return next_.starts_with('"') || next_.starts_with('\''); }
  [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }

  std::string_view take() {
    const std::string_view taken = next_;
    if (!taken.empty()) advance();
    return taken;
  }

  bool take_if(std::string_view token) { return next_ == token && !take().empty(); }

  void expect(std::string_view token) {
    if (!take_if(token)) fail_expecting(in_quotes(token));
  }

  void fail_expecting(std::string_view wanted) {
    const std::string found = next_.empty() ? "the end of the file" : in_quotes(next_);
    last_start_ = end_ - next_.size();
    fail({.cause = fmt::format("expected {}, but found {}", wanted, found)});
  }

  /// On the line of the token that was taken last.
  void fail(Diagnostic diagnostic) {
    if (fault_) return;
    prefix_place(diagnostic,
                 fmt::format("line {}", 1 + std::count(text_.begin(), text_.begin() + last_start_, '\n')));
    fault_ = std::move(diagnostic);
    next_ = {};
  }

  /// The value, or else a fault and a harmless value.
  template <class T>
  T must(Result<T> result) {
    if (!result) fail(result.error());
    return std::move(result).value_or(T{});
  }

 private:
  [[nodiscard]] std::size_t clamped(std::size_t at) const { return std::min(at, text_.size()); }

  void advance() {
    last_start_ = end_ - next_.size();
    std::size_t start = end_;
    while ((start = clamped(text_.find_first_not_of(" \t\r\n,;", start))) < text_.size() &&
           text_[start] == '#')
      start = text_.find_first_of("\r\n", start);
    end_ = start == text_.size() ? start : token_end(start);
    next_ = text_.substr(start, end_ - start);
  }

  [[nodiscard]] std::size_t token_end(std::size_t start) const {
    const char first = text_[start];
    if (first != '"' && first != '\'')
      return std::max(start + 1, clamped(text_.find_first_of(" \t\r\n,;#:{}[]\"'", start)));
    std::size_t at = start + 1;
    while (at < text_.size() && text_[at] != first && text_[at] != '\n') at += text_[at] == '\\' ? 2 : 1;
    return clamped(at + 1);
  }

  std::string_view text_;
  std::string_view next_;
  std::size_t end_ = 0;  // Of `next_`.
  std::size_t last_start_ = 0;
  std::optional<Diagnostic> fault_;
};

/// 3 for `field3_name`, and 0 for what is not of that form.
std::uint32_t id_in(std::string_view name) {
  constexpr std::string_view prefix = "field";
  std::uint32_t id = 0;
  if (name.starts_with(prefix)) std::from_chars(name.data() + prefix.size(), name.data() + name.size(), id);
  return id;
}

class TextReader {
 public:
  TextReader(const Schema& schema, std::string_view text) : schema_(schema), tokens_(text) {}

  Result<std::vector<Entity>> read() {
    std::vector<Entity> entities;
    while (tokens_.take_if("entity")) entities.push_back(entity());
    if (!tokens_.peek().empty()) tokens_.fail_expecting("\"entity\"");
    if (tokens_.fault()) return failure(*tokens_.fault());
    return entities;
  }

 private:
  /// Calls `read_member` for each member of what is in braces.
  template <class ReadMember>
  void braces(const ReadMember& read_member) {
    tokens_.take_if(":");
    tokens_.expect("{");
    if (++depth_ > limits::nesting)
      tokens_.fail({.cause = fmt::format("this is nested past the limit of {} levels", limits::nesting)});
    while (!tokens_.peek().empty() && tokens_.peek() != "}") read_member();
    --depth_;
    tokens_.expect("}");
  }

  Entity entity() {
    Entity entity;
    braces([&] {
      if (tokens_.take_if("entity_id")) {
        entity.id = static_cast<EntityId>(number({Atom::Kind::entity_id}));
      } else if (tokens_.take_if("entity_state")) {
        entity.components = components();
      } else {
        tokens_.fail_expecting(R"("entity_id" or "entity_state")");
      }
    });
    return tokens_.must(normalise_entity(schema_, std::move(entity)));
  }

  Components components() {
    constexpr std::string_view prefix = "schema.";
    constexpr std::string_view suffix = ".component_extension";
    Components all;
    braces([&] {
      tokens_.expect("[");
      std::string_view name = tokens_.take();
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
      if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
      const Component* component = tokens_.must(find_component(schema_, name));
      tokens_.expect("]");
      if (component != nullptr) all[component->id] = message(*component->data.type);
    });
    return all;
  }

  std::string message(const Type& type) {
    std::string out;
    braces([&] {
      const std::string_view name = tokens_.take();
      const Field* field = type.field(id_in(name));
      if (field == nullptr)
        return tokens_.fail({.cause = fmt::format("{} has no field {}", type.name, in_quotes(name))});
      tokens_.take_if(":");
      if (!tokens_.take_if("[")) return item(*field, out);
      while (!tokens_.peek().empty() && tokens_.peek() != "]") item(*field, out);
      tokens_.expect("]");
    });
    return out;
  }

  void item(const Field& field, std::string& out) {
    if (field.shape != Field::Shape::map) return atom(field.id, field.value, out);
    std::string entry;
    braces([&] {
      if (tokens_.take_if("key")) return atom(map_key, field.key, entry);
      if (tokens_.take_if("value")) return atom(map_value, field.value, entry);
      tokens_.fail_expecting(R"("key" or "value")");
    });
    wire::put_bytes_field(out, field.id, entry);
  }

  void atom(std::uint32_t id, const Atom& atom, std::string& out) {
    if (is_number(atom)) return put_number_field(out, id, atom.kind, number(atom));
    if (atom.kind == Atom::Kind::type) return wire::put_bytes_field(out, id, message(*atom.type));
    wire::put_bytes_field(out, id, atom.kind == Atom::Kind::entity ? pack(components()) : string());
  }

  std::uint64_t number(const Atom& atom) {
    tokens_.take_if(":");
    const std::string_view word = tokens_.take();
    // JSON would read "-0" as the integer, which has no sign.
    const Json json = word == "-0" ? Json(-0.0) : parse_json(word).value_or(word);
    return tokens_.must(number_from_json(atom, json));
  }

  /// Strings that stand side by side are one.
  std::string string() {
    tokens_.take_if(":");
    if (!tokens_.at_string()) tokens_.fail_expecting("a string");
    std::string joined;
    while (tokens_.at_string()) {
      const std::string_view quoted = tokens_.take();
      if (quoted.size() < 2 || quoted.back() != quoted.front())
        tokens_.fail({.cause = "this string is never closed"});
      joined += tokens_.must(unescape(quoted.substr(1, quoted.size() - 2)));
    }
    return joined;
  }

  const Schema& schema_;
  Tokens tokens_;
  int depth_ = 0;
};

}  // namespace

Result<std::vector<Entity>> read_text_snapshot(const Schema& schema, std::string_view text) {
  return TextReader(schema, text).read();
}

}  // namespace troupe::schema
