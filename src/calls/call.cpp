#include "calls/call.hpp"

#include <array>
#include <cmath>
#include <new>

#include "base/json_records.hpp"
#include "base/text.hpp"

namespace troupe::studio {
namespace {

template <class Value>
const Value& of_type(const Value* value, std::string_view name, std::string_view expected) {
  if (value == nullptr) refuse(in_quotes(name) + " must be " + std::string(expected));
  return *value;
}

/// The core's remedies name the command line's options.
std::string in_studio_words(std::string remedy) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> phrases{{
      {R"(add it to "effects"; a character's emote needs only its name and "type": "emote")",
       "make it first, with New in the library; a character's emote needs only its name"},
      {"the formats that can be read are",
       "the studio opens sound, video, avatars, characters, and scores in these formats:"},
      {"with --until", "with the export's end time"},
      {"with --character", "in the stage's character menu"},
      {"with --clip, or write to a folder", "by exporting one timeline"},
      {"with --clip", "by exporting one timeline"},
      {"`troupe rig` lists what it has", "choose another in the stage's character menu"},
      {"`troupe haptics` makes touch from sound", "add a haptic effect, or drop in a sound to make touch of"},
      {"`troupe perform --character` makes", "dropping in the voice again makes"},
  }};
  for (const auto& [option, words] : phrases) {
    if (const std::size_t at = remedy.find(option); at != std::string::npos)
      remedy.replace(at, option.size(), words);
  }
  return remedy;
}

}  // namespace

void refuse(std::string cause, std::string remedy) {
  throw Refusal{{.cause = std::move(cause), .remedy = std::move(remedy)}};
}

Diagnostic caught() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.diagnostic;
  } catch (const std::bad_alloc&) {
    return {.cause = "the browser has too little memory for this"};
  } catch (const std::exception& fault) {
    return {.cause = std::string("an internal fault in Troupe: ") + fault.what()};
  }
}

bool Call::has(std::string_view name) const {
  const Json* value = arguments_.find(name);
  return value != nullptr && !value->is_null();
}

const Json& Call::json(std::string_view name) const {
  return of_type(arguments_.find(name), name, "given");
}

double Call::number(std::string_view name) const {
  return of_type(json(name).number(), name, "a number");
}

const std::string& Call::text(std::string_view name) const {
  return of_type(json(name).string(), name, "text");
}

const Json::Array& Call::list(std::string_view name) const {
  return of_type(json(name).array(), name, "a list");
}

bool Call::flag(std::string_view name) const {
  return has(name) && of_type(json(name).boolean(), name, "true or false");
}

Time Call::time(std::string_view name) const {
  if (json(name) == to_json(Time::endless())) return Time::endless();
  const std::optional<Time> time = Time::from_ms(number(name));
  return of_type(time ? &*time : nullptr, name, "a time");
}

std::size_t Call::index(std::string_view name, std::size_t count) const {
  const double value = number(name);
  if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value))
    refuse("there is no such " + std::string(name));
  return static_cast<std::size_t>(value);
}

Reply answer(const Commands& commands, std::string_view command, std::string_view arguments,
             std::string_view bytes) {
  Json parsed;
  Call call(parsed, bytes);
  Json::Object reply;
  try {
    const auto found = commands.find(command);
    if (found == commands.end()) refuse("there is no command named " + in_quotes(command));
    parsed = need(parse_json(arguments));
    reply.push_back({"value", found->second(call)});
  } catch (...) {
    reply.push_back({"error", to_json(caught())});
  }
  reply.push_back({"report", to_json(call.report)});
  return {to_compact_text(reply), std::move(call.reply)};
}

Json to_json(Time time) {
  return RecordWriter::encode(time);
}

Json to_json(const Diagnostic& diagnostic) {
  constexpr std::array severities{"note", "warning", "error"};
  return Json::Object{{"severity", severities[static_cast<std::size_t>(diagnostic.severity)]},
                      {"file", as_utf8(diagnostic.file)},
                      {"place", as_utf8(diagnostic.place)},
                      {"cause", as_utf8(diagnostic.cause)},
                      {"remedy", in_studio_words(as_utf8(diagnostic.remedy))}};
}

Json to_json(const Report& report) {
  Json::Array items;
  items.reserve(report.items.size());
  for (const Diagnostic& item : report.items) items.push_back(to_json(item));
  return items;
}

}  // namespace troupe::studio
