#include "studio/files/preview.hpp"

#include "base/text.hpp"
#include "formats/table/file_names.hpp"
#include "studio/files/preview_thumbnail.hpp"
#include "troupe/formats/vector/assets.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

/// Avatars and sounds have places of their own in the studio.
bool may_hold_clips(const std::string& path) {
  const std::optional<FormatInfo> format = format_by_name(path);
  return has_score_extension(path) && format && format->name != "gltf" && format->name != "wav";
}

/// From the call's bytes, which are those of the file at its "path".
Result<Imported> read(const Call& call, const Shelf& shelf) {
  Report told_when_opened;
  const std::string& path = call.text("path");
  return read_score(call.bytes, told_when_opened, shelf.reader_beside(path), paths::stem(path));
}

Score clip_in(const Call& call, const Shelf& shelf) {
  const Score score = need(read(call, shelf)).score;
  if (find_timeline(score, call.text("clip")) == nullptr)
    refuse("it no longer has a clip named " + in_quotes(call.text("clip")));
  return extract_timeline(score, call.text("clip"));
}

/// A file that is simply something else has no clips, and one that is damaged is refused.
Json contents_of(const Call& call, const Shelf& shelf) {
  const Result<Imported> imported = read(call, shelf);
  if (!imported && !is_unclaimed(imported.error()) && vector_asset_kind(call.bytes) == VectorAsset::none)
    throw Refusal{imported.error()};
  Json::Array clips;
  Json::Array sounds;
  if (imported) {
    for (const Timeline& timeline : imported->score.timelines) clips.emplace_back(timeline.name);
    SoundNames names;
    learn_sound_names(imported->score, names);
    for (const auto& entry : names) sounds.emplace_back(entry.second);
  }
  return Json::Object{{"clips", std::move(clips)}, {"sounds", std::move(sounds)}};
}

}  // namespace

Preview::Preview(Commands& commands, const Shelf& shelf, const Assets& assets) {
  commands["preview.files"] = [&shelf](Call&) {
    Json::Array files;
    for (const std::string& path : shelf.listed()) {
      if (may_hold_clips(path)) files.emplace_back(path);
    }
    return Json(std::move(files));
  };
  commands["preview.contents"] = [&shelf](Call& call) { return contents_of(call, shelf); };
  // One clip with all that it launches, as a .troupe file.
  commands["preview.extract"] = [](Call& call) {
    const Score score = need(read_score(call.bytes, call.report)).score;
    call.reply = need(write_score(extract_timeline(score, call.text("clip")), "troupe", {}, call.report));
    return Json();
  };
  commands["preview.open"] = [this, &shelf, &assets](Call& call) {
    const auto stock = [&](const std::string& name) -> const Actor& {
      if (!stock_.contains(name)) stock_.emplace(name, need(load_actor(shelf, name, {}, call.report)));
      return stock_.at(name);
    };
    auto thumbnail = std::make_unique<Thumbnail>(clip_in(call, shelf), assets, stock);
    Json description = thumbnail->describe();
    if (!shelf.is_wanting()) thumbnails_[call.number("id")] = std::move(thumbnail);
    return description;
  };
  commands["preview.close"] = [this](Call& call) {
    thumbnails_.erase(call.number("id"));
    return Json();
  };
  // The reply has the pixels, row by row.
  commands["preview.draw"] = [this](Call& call) {
    const auto found = thumbnails_.find(call.number("id"));
    if (found == thumbnails_.end()) return Json();
    const Image image = found->second->draw(call.time("time_ms"));
    call.send(std::span<const Rgba>(image.pixels));
    return Json(Json::Object{{"width", image.width}, {"height", image.height}});
  };
}

Preview::~Preview() = default;

}  // namespace troupe::studio
