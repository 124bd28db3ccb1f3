#include "studio/files/publishing.hpp"

#include "show/packing.hpp"
#include "show/unpacking.hpp"
#include "studio/files/assets.hpp"

namespace troupe::studio {

Publishing::Publishing(Commands& commands, const Shelf& shelf, const Editor& editor) {
  // Both give a pack. "path" is where the score lies, or the sheet whose text comes with the call.
  commands["publish.score"] = [&shelf, &editor](Call& call) {
    const std::string& path = call.text("path");
    const show::ScoreFolders folders{paths::parent(path), "", folder_near(shelf, path, "sprites")};
    call.reply = need(show::pack_score(editor.score(), editor.timeline().name, shelf, folders, call.report));
    need(show::Act::open(call.reply, {}));
    return Json();
  };
  commands["publish.character"] = [&shelf](Call& call) {
    call.reply = need(show::pack_character(shelf, call.text("path"), call.report, call.bytes));
    return Json();
  };
}

}  // namespace troupe::studio
