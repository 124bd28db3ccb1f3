#include "studio/editing/inspector.hpp"

#include "base/text.hpp"
#include "score/controls.hpp"
#include "studio/editing/score_forms.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::studio {
namespace {

Json form(std::string_view subject, Json::Array fields, std::size_t count = 1) {
  return Json::Object{{"subject", subject}, {"count", count}, {"fields", std::move(fields)}};
}

/// An override that is not set shows the effect's own value.
Json::Array describe_launch(const Launch& launch, const edit::Launchable& own) {
  ScoreFormWriter writer;
  const auto overridable = [&](std::string_view name, const auto& value, const auto& own_value) {
    writer.optional(name, value);
    if (!value) set(*writer.fields.back().object(), "value", RecordWriter::encode(own_value));
  };
  writer.required("effect", launch.effect);
  writer.required("time_ms", launch.time);
  if (own.has_duration) overridable("duration_ms", launch.duration, own.length);
  overridable("magnitude", launch.magnitude, own.magnitude);
  if (own.period) overridable("period_ms", launch.period, *own.period);
  return std::move(writer.fields);
}

Json::Array describe_item(const Editor& editor, edit::ItemRef place) {
  const Track& track = editor.timeline().tracks[place.track];
  return edit::visit_item(track, place.index,
                          Overloaded{[&](const Launch& launch) {
                                       return describe_launch(launch, editor.launchables()[launch.effect]);
                                     },
                                     [&](const auto& item) {
                                       ScoreFormWriter writer;
                                       writer.channels = channels_on(track);
                                       writer.visit(item);
                                       return std::move(writer.fields);
                                     }});
}

/// Marks each of `fields` that is otherwise in `others`, and adds those that it lacks.
void merge(Json::Array& fields, Json::Array others) {
  for (Json& other : others) {
    Json::Object* field = find_field(fields, *other.find("name")->string());
    if (field == nullptr) {
      fields.push_back(std::move(other));
    } else if (Json::Array* inner =
                   other.find("fields") != nullptr ? other.object()->back().value.array() : nullptr) {
      merge(*field->back().value.array(), std::move(*inner));
    } else if (find(*field, "mixed") == nullptr && Json(*field) != other) {
      field->push_back({"mixed", true});
    }
  }
}

Json form_of_items(const Editor& editor) {
  constexpr std::size_t most_compared = 32;  // Evenly spread, so that a large selection costs no more.
  const std::vector<Track>& tracks = editor.timeline().tracks;
  const std::size_t type = tracks[editor.selection().items[0].track].content.index();
  std::vector<edit::ItemRef> alike = editor.selection().items;
  std::erase_if(alike, [&](edit::ItemRef item) { return tracks[item.track].content.index() != type; });

  Json::Array fields;
  for (std::size_t i = 0; i < alike.size(); i += 1 + (alike.size() - 1) / most_compared)
    merge(fields, describe_item(editor, alike[i]));
  // The time is that of the whole selection, which moves as one.
  *find_field(fields, "time_ms") =
      field_of("time_ms", edit::span_of(editor.selection(), editor.score(), editor.launchables())->start);
  return form(words_of<Track::Content>[type], std::move(fields), alike.size());
}

Json form_of_timeline(const Editor& editor) {
  Json::Array fields = ScoreFormWriter::describe(editor.timeline());
  const Time length = std::min(editor.launchables()[editor.timeline().name].length, limits::timeline_length);
  set(*find_field(fields, "end_ms"), "value", to_json(editor.timeline().end.value_or(length)));
  return form("timeline", std::move(fields));
}

Json form_for(const Editor& editor, const Call& call) {
  const edit::Selection& selection = editor.selection();
  const Timeline& timeline = editor.timeline();
  if (!selection.items.empty()) return form_of_items(editor);
  if (!selection.markers.empty())
    return form("marker", ScoreFormWriter::describe(timeline.markers[selection.markers[0]]));
  if (selection.repeat) return form("repeat", ScoreFormWriter::describe(timeline.repeats[*selection.repeat]));
  if (call.has("effect"))
    return form("effect", ScoreFormWriter::describe(editor.score().effects[effect_in(editor.score(), call)]));
  if (call.has("track"))
    return form("track",
                ScoreFormWriter::describe(timeline.tracks[call.index("track", timeline.tracks.size())]));
  return form_of_timeline(editor);
}

/// Sends what one launch of the effect does to its first channel, at evenly spaced times.
Json plot(const Effect& effect, Call& call) {
  constexpr std::int64_t points = 480;
  const std::string name = effect.name + " alone";
  const Clip clip = need(bake({{effect}, {{name, {{name, Launches{{{.effect = effect.name}}}}}}}}, name));
  const Time length = clip.duration() == Time::endless() ? 2000_ms : clip.duration();
  const Body body = body_for(clip);
  const std::size_t channel = body.find(channels_of(effect).at(0)).value_or(0);
  Performer performer(body);
  need(performer.play(Binding(clip, body)));
  Frame frame;
  for (std::int64_t i = 0; i <= points; ++i) {
    performer.advance(length * i / points, frame);
    call.send(frame.channels().subspan(channel, 1));
  }
  return to_json(length);
}

}  // namespace

Inspector::Inspector(Commands& commands, Editor& editor) {
  editor.offer("set_member", set_member);
  commands["inspector.form"] = [&editor](Call& call) { return form_for(editor, call); };
  commands["inspector.plot"] = [&editor](Call& call) {
    return plot(editor.score().effects[effect_in(editor.score(), call)], call);
  };
}

std::size_t effect_in(const Score& score, const Call& call) {
  const std::string& name = call.text("effect");
  for (std::size_t i = 0; i < score.effects.size(); ++i) {
    if (score.effects[i].name == name) return i;
  }
  refuse("there is no effect named " + in_quotes(name));
}

}  // namespace troupe::studio
