// How an imported key differed from the plain one is kept as a patch: each member of it replaces the plain
// key's, and null removes it.

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "formats/vector/clip_file.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/vocabulary.hpp"

namespace troupe::vector {
namespace {

// As `==`, except that NaN equals NaN, which only a face's numbers and eyes can be.
bool same(const Json& a, const Json& b) {
  if (a.array() != nullptr && b.array() != nullptr) {
    return std::equal(a.array()->begin(), a.array()->end(), b.array()->begin(), b.array()->end(), same);
  }
  const auto is_nan = [](const Json& json) { return json.number() != nullptr && std::isnan(*json.number()); };
  return a == b || (is_nan(a) && is_nan(b));
}

auto position_of(const Json::Object& object, std::string_view name) {
  return std::find_if(object.begin(), object.end(),
                      [&](const JsonMember& member) { return member.name == name; });
}

Json::Object difference(const Json::Object& plain, const Json::Object& key, bool with_removals) {
  Json::Object patch;
  for (const JsonMember& member : key) {
    const auto usual = position_of(plain, member.name);
    if (usual == plain.end() || !same(usual->value, member.value)) patch.push_back(member);
  }
  for (const JsonMember& member : plain) {
    if (with_removals && position_of(key, member.name) == key.end()) patch.push_back({member.name, Json()});
  }
  return patch;
}

using Filter = std::function<bool(const JsonMember&)>;

Json patched(const Json::Object& plain, const Json::Object& patch, const Filter& applies) {
  Json::Object key = plain;
  for (const JsonMember& change : patch) {
    if (!applies(change)) continue;
    if (position_of(plain, change.name) == plain.end()) {
      key.push_back(change);
    } else if (!change.value.is_null()) {
      set(key, change.name, change.value);
    } else if (const auto removed = position_of(key, change.name); removed != key.end()) {
      key.erase(removed);
    }
  }
  return key;
}

bool has_meaning(Kind kind, std::string_view member) {
  const Fields fields = fields_of(kind);
  const auto matches = [&](const Field& field) { return equal_ignoring_case(field.name, member); };
  return equal_ignoring_case(member, "Name") || std::any_of(fields.begin(), fields.end(), matches) ||
         (kind == Kind::audio && index_of(member, old_audio_members));
}

bool says_the_same(Kind kind, const Json& key, const Json::Object& plain) {
  const Result<Item> item = read_key(kind, key);
  return item && kind_of_key(key) == kind && difference(plain, plain_key(kind, *item), true).empty();
}

bool names_a_setting(const SoundCue& cue) {
  const auto is_named = [](const SoundSetting& setting) {
    return !setting.group.name.empty() || !setting.state.name.empty();
  };
  return std::any_of(cue.states.begin(), cue.states.end(), is_named) ||
         std::any_of(cue.switches.begin(), cue.switches.end(), is_named) ||
         std::any_of(cue.parameters.begin(), cue.parameters.end(),
                     [](const SoundParameter& change) { return !change.parameter.name.empty(); });
}

void list_what_no_key_holds(Kind kind, const Item& item, Trace& trace) {
  for (const JsonMember& extra : extras_of(item)) {
    if (extra.name != extras_name && !Trace::is_tag(extra))
      trace.lose(kind, item, "the unknown member " + in_quotes(extra.name) + " is dropped");
  }
  const auto* cue = std::get_if<SoundCue>(&item);
  if (cue != nullptr && names_a_setting(*cue))
    trace.add_routine("states, switches and parameters keep only their ids");
}

}  // namespace

void remember_spelling(Kind kind, const Json& key, Encoding encoding, Item& item) {
  const Json::Object plain = plain_key(kind, item);
  // Which members a binary file has was nobody's choice, so only their values count.
  Json::Object patch = difference(plain, *key.object(), encoding == Encoding::json);
  std::erase_if(patch, [&](const JsonMember& change) {
    return encoding == Encoding::binary && change.value.number() != nullptr &&
           has_meaning(kind, change.name) && position_of(plain, change.name) == plain.end();
  });
  if (!patch.empty()) set(extras_of(item), extras_name, std::move(patch));
}

Json write_key(Kind kind, const Item& item, Encoding encoding, Trace& trace) {
  list_what_no_key_holds(kind, item, trace);
  Json::Object plain = plain_key(kind, item);
  const Json* patch = find(extras_of(item), extras_name);
  if (patch == nullptr || patch->object() == nullptr) return plain;

  Json imported = patched(plain, *patch->object(), [encoding](const JsonMember& change) {
    return encoding == Encoding::json || !change.value.is_null();
  });
  if (says_the_same(kind, imported, plain)) {
    if (judge_spelling(kind, imported, encoding).errors.empty()) return imported;
    if (encoding == Encoding::json)
      trace.lose(kind, item, "a key is spelt afresh, so that the robot accepts it");
  }
  return patched(plain, *patch->object(),
                 [kind](const JsonMember& change) { return !has_meaning(kind, change.name); });
}

}  // namespace troupe::vector
