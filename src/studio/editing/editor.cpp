#include "studio/editing/editor.hpp"

#include "base/text.hpp"
#include "edit/clipboard.hpp"
#include "score/file_paths.hpp"
#include "score/names.hpp"
#include "studio/editing/editor_edits.hpp"
#include "studio/editing/editor_outline.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::studio {
namespace {

Result<edit::Document> document_of(Score score) {
  if (score.timelines.empty()) score.timelines.push_back({FreshNames(score).claim("timeline")});
  return edit::Document::open(std::move(score));
}

/// What a call names: an item, a marker, a repeat, a whole track, or nothing.
edit::Selection named_by(const Call& call, const Editor& editor) {
  const Timeline& timeline = editor.timeline();
  edit::Selection named{editor.selection().timeline};
  if (call.has("marker")) named.markers = {call.index("marker", timeline.markers.size())};
  if (call.has("repeat")) named.repeat = call.index("repeat", timeline.repeats.size());
  if (!call.has("track")) return named;
  const std::size_t track = call.index("track", timeline.tracks.size());
  if (!call.has("item"))
    return edit::select_box(editor.score(), named.timeline, {{}, Time::endless()}, track, track + 1, {});
  named.items = {{track, call.index("item", item_count(timeline.tracks[track]))}};
  return named;
}

}  // namespace

Editor::Editor(Commands& commands) : document_(document_of({}).value()) {
  offer_history(commands);
  offer_selecting(commands);
  offer_edits(*this);

  commands["editor.outline"] = [this](Call&) { return outline_of(document_); };
  commands["editor.selection"] = [this](Call&) { return selection_of(document_); };
  // These two take and give a .troupe file. Opening nothing makes a new score.
  commands["editor.open"] = [this](Call& call) {
    need(open(call.bytes.empty() ? Score() : need(read_score(call.bytes, call.report)).score));
    return Json();
  };
  commands["editor.text"] = [this](Call& call) {
    call.reply = need(write_score(score(), "troupe", {}, call.report));
    return Json();
  };
  commands["editor.set_saved"] = [this](Call& call) {
    call.flag("saved") ? document_.mark_saved() : document_.mark_unsaved();
    return Json();
  };
  commands["editor.copy"] = [this](Call& call) {
    Score copied = need(edit::copy(score(), selection()));
    move_paths(copied, call.text("path"), {});
    return Json(need(write_score(copied, "troupe", {}, call.report)));
  };
}

Result<void> Editor::open(Score score) {
  return document_of(std::move(score)).map([&](edit::Document&& document) {
    document_ = std::move(document);
    ++revision_;
  });
}

Result<void> Editor::select(edit::Selection selection) {
  if (selection.timeline != this->selection().timeline || document_.is_in_gesture()) ++revision_;
  return document_.select(std::move(selection));
}

edit::Edit Editor::edit_for(Call& call) {
  const auto found = edits_.find(call.text("type"));
  if (found == edits_.end()) refuse("there is no edit named " + in_quotes(call.text("type")));
  return [&call, &edit = found->second](edit::Draft& draft) -> Result<void> {
    try {
      need(edit(draft, call));
      if (draft.score().timelines.empty()) refuse("a score needs at least one timeline");
      return {};
    } catch (...) {
      return failure(caught());  // So that the document takes back what was done.
    }
  };
}

void Editor::offer_history(Commands& commands) {
  const auto changing = [this](const auto& change) {
    return [this, change](Call& call) {
      ++revision_;
      need(change(call));
      return Json();
    };
  };
  commands["editor.apply"] =
      changing([this](Call& call) { return document_.apply(call.text("label"), edit_for(call)); });
  commands["editor.preview"] = changing([this](Call& call) { return document_.preview(edit_for(call)); });
  commands["editor.commit"] = changing([this](Call& call) { return document_.commit(call.text("label")); });
  commands["editor.undo"] = changing([this](Call&) { return document_.undo(); });
  commands["editor.redo"] = changing([this](Call&) { return document_.redo(); });
  commands["editor.cancel"] = changing([this](Call&) {
    document_.cancel();
    return Result<void>();
  });
}

void Editor::offer_selecting(Commands& commands) {
  commands["editor.show"] = [this](Call& call) {
    need(select({call.index("timeline", score().timelines.size())}));
    return Json();
  };
  commands["editor.select"] = [this](Call& call) {
    edit::Selection named =
        call.flag("all") ? edit::select_all(score(), selection().timeline) : named_by(call, *this);
    need(select(call.flag("toggle") && !named.repeat ? edit::toggled(selection(), named) : std::move(named)));
    return Json();
  };
}

}  // namespace troupe::studio
