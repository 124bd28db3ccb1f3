#include "studio/files/importing.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "edit/clipboard.hpp"
#include "formats/gltf/document.hpp"
#include "formats/table/file_kind.hpp"
#include "score/file_paths.hpp"
#include "score/names.hpp"
#include "studio/editing/editor.hpp"
#include "studio/shelf.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/formats/midi/midi.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::studio {
namespace {

/// Null unless the start of a file says enough.
Json sniff(std::string_view start) {
  const Medium medium = medium_of(start);
  if (medium == Medium::sound || midi::is_midi(start)) return "media";
  return medium == Medium::png ? Json("picture") : Json();
}

/// A damaged character or avatar is refused. Anything else is left for `read` to judge as a score.
Json identify(Call& call, Shelf& shelf) {
  if (is_character_file(call.bytes)) {
    need(read_sheet(call.bytes, call.report));
    return "character";
  }
  if (!Gltf::recognises(call.bytes)) return "score";
  const FileReader beside = shelf.reader_beside(call.text("path"));
  const Result<Gltf> file = Gltf::open(std::string(call.bytes), beside, call.report);
  if (!file) {
    need(read_score(call.bytes, call.report,
                    beside));  // Another format's clip may be named like one of glTF's lists.
    return "score";
  }
  const auto has = [&](std::string_view name) {
    const Json* list = file->data().json.find(name);
    return list != nullptr && list->array() != nullptr && !list->array()->empty();
  };
  if (!has("animations")) return "avatar";
  return has("meshes") ? "animated avatar" : "score";
}

/// Gives the format, and the score as a .troupe file that is sure to open and holds its waveforms.
Json read(Call& call, Shelf& shelf) {
  const std::string& path = call.text("path");
  Imported imported = need(read_score(call.bytes, call.report, shelf.reader_beside(path), paths::stem(path)));
  call.reply = need(write_score(imported.score, "troupe", {}, call.report));
  if (imported.score.timelines.empty())
    imported.score.timelines.push_back({FreshNames(imported.score).claim("any")});
  need(edit::Document::open(std::move(imported.score)));
  return imported.format;
}

Json readable_extensions() {
  Json::Array extensions;
  for (const FormatInfo& format : formats()) {
    if (format.readable) extensions.emplace_back(format.extension);
  }
  return extensions;
}

}  // namespace

Importing::Importing(Commands& commands, Shelf& shelf, Editor& editor) {
  commands["importing.sniff"] = [](Call& call) { return sniff(call.bytes); };
  commands["importing.identify"] = [&shelf](Call& call) { return identify(call, shelf); };
  commands["importing.read"] = [&shelf](Call& call) { return read(call, shelf); };
  commands["importing.extensions"] = [](Call&) { return readable_extensions(); };
  commands["importing.path_between"] = [](Call& call) {
    return Json(paths::between(call.text("from"), call.text("to")));
  };
  // The open score, as it must be written to work from another folder.
  commands["importing.moved"] = [&editor](Call& call) {
    Score score = editor.score();
    move_paths(score, call.text("from"), call.text("to"));
    call.reply = need(write_score(score, "troupe", {}, call.report));
    return Json();
  };
  editor.offer("merge", [](edit::Draft& draft, Call& call) {
    Report told_when_read;
    Score other = need(read_score(call.bytes, told_when_read)).score;
    move_paths(other, call.text("from"), call.text("to"));
    return edit::merge(draft, std::move(other));
  });
}

}  // namespace troupe::studio
