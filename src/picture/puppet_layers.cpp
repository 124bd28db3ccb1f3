#include "picture/puppet_layers.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "picture/colour.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::picture {
namespace {

struct Drawing {
  std::string stem;
  std::string variant;  // What follows the layer's name, or the standard frame that this means.
  Image image;
};
using Drawings = std::vector<Drawing>;
using Folder = std::array<Drawings, layer::count>;
using Size = std::pair<int, int>;

std::string place_of(std::string_view stem) {
  return "picture " + in_quotes(stem);
}

std::string text_of(Size size) {
  return std::to_string(size.first) + " x " + std::to_string(size.second);
}

// To within the rounding of the smaller one's sides.
bool has_proportions_of(Size a, Size b) {
  return std::abs(a.first * b.second - b.first * a.second) < std::max({a.first, a.second, b.first, b.second});
}

std::string stem_of(std::size_t layer, std::string_view frame) {
  return std::string(layer::names[layer]).append("_").append(frame);
}

void add_to_list(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(printable(item));
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    words.push_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

std::optional<std::size_t> find(const Drawings& drawings, std::string_view variant) {
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    if (equal_ignoring_case(drawings[i].variant, variant)) return i;
  }
  return std::nullopt;
}

std::optional<std::string> standard_stem_near(std::string_view stem) {
  std::vector<std::string> stems(layer::names.begin(), layer::names.end());
  for (std::size_t layer = 0; layer < layer::count; ++layer) {
    for (const StandardFrame& frame : standard_frames(layer)) stems.push_back(stem_of(layer, frame.name));
  }
  const std::vector<std::string_view> views(stems.begin(), stems.end());
  const auto found = closest(stem, views);
  return found ? std::optional(std::string(*found)) : std::nullopt;
}

std::string naming_advice() {
  std::string names;
  for (const std::string_view name : layer::names) add_to_list(names, name);
  return "name each file LAYER.png or LAYER_FRAME.png, where LAYER is one of " + names;
}

void file_away(NamedImage picture, Folder& folder, Report& report) {
  std::string name = picture.name;
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  for (std::size_t layer = 0; layer < layer::count; ++layer) {
    const std::string prefix = stem_of(layer, "");
    if (!lower_case(name + '_').starts_with(prefix)) continue;
    std::string variant = name.substr(std::min(prefix.size(), name.size()));
    if (const auto twin = find(folder[layer], variant)) {
      report.warn(place_of(picture.name),
                  "is ignored, because " + in_quotes(folder[layer][*twin].stem) + " means the same");
    } else {
      folder[layer].push_back({std::move(picture.name), std::move(variant), std::move(picture.image)});
    }
    return;
  }
  const auto near = standard_stem_near(picture.name);
  report.warn(place_of(picture.name), "is ignored, because its name is no layer's",
              near ? "did you mean " + in_quotes(*near) + "?" : naming_advice());
}

// Rhubarb's A and E are not the vowels of those names.
void respell_rhubarb(Drawings& mouths) {
  if (!find(mouths, "b") && !find(mouths, "c") && !find(mouths, "d")) return;
  for (const auto& [letter, viseme] : {std::pair{"a", "PP"}, std::pair{"e", "oh"}}) {
    const auto found = find(mouths, letter);
    if (found && !find(mouths, viseme)) mouths[*found].variant = viseme;
  }
}

void respell(Drawings& drawings, std::span<const StandardFrame> frames) {
  for (const StandardFrame& frame : frames) {
    auto found = find(drawings, frame.name);
    if (!found && &frame == frames.data()) found = find(drawings, "");
    for (const std::string_view name : words_of(frame.other_names)) {
      if (!found) found = find(drawings, name);
    }
    if (found) drawings[*found].variant = frame.name;
  }
}

Result<Folder> folder_of(std::vector<NamedImage> pictures, Report& report) {
  std::stable_sort(pictures.begin(), pictures.end(),
                   [](const auto& a, const auto& b) { return a.name < b.name; });
  Folder folder;
  for (NamedImage& picture : pictures) {
    if (!has_pixels(picture.image))
      return failure(place_of(picture.name), "is empty or damaged", "export it again");
    if (std::max(picture.image.width, picture.image.height) > limits::picture_side) {
      return failure(
          place_of(picture.name),
          "is over the limit of " + text_of({limits::picture_side, limits::picture_side}) + " pixels");
    }
    file_away(std::move(picture), folder, report);
  }
  respell_rhubarb(folder[layer::mouth]);
  for (std::size_t layer = 0; layer < layer::count; ++layer) {
    Drawings& drawings = folder[layer];
    respell(drawings, standard_frames(layer));
    if (const auto bare = find(drawings, "")) {
      const Drawing& resting = drawings[find(drawings, standard_frames(layer)[0].name).value_or(*bare)];
      report.warn(place_of(drawings[*bare].stem),
                  "is ignored, because " + in_quotes(resting.stem) + " means the same");
      drawings.erase(drawings.begin() + static_cast<std::ptrdiff_t>(*bare));
    }
  }
  return folder;
}

// The size that most pictures have, so that a message names the odd one. Nothing if there are only
// backgrounds.
Result<std::optional<Size>> canvas_of(const Folder& folder, Report& report) {
  std::map<Size, int> counts;
  const std::span<const Drawings> layers = std::span(folder).subspan(layer::background + 1);
  for (const Drawings& drawings : layers) {
    for (const Drawing& drawing : drawings) ++counts[{drawing.image.width, drawing.image.height}];
  }
  if (counts.empty()) return std::nullopt;
  const Size canvas = std::max_element(counts.rbegin(), counts.rend(), [](const auto& a, const auto& b) {
                        return a.second < b.second;
                      })->first;
  std::string scaled;
  for (const Drawings& drawings : layers) {
    for (const Drawing& drawing : drawings) {
      const Size size{drawing.image.width, drawing.image.height};
      if (!has_proportions_of(size, canvas)) {
        return failure(place_of(drawing.stem),
                       "is " + text_of(size) + " pixels, but the puppet's canvas is " + text_of(canvas),
                       "export every layer with the whole canvas, without trimming");
      }
      if (size != canvas) add_to_list(scaled, drawing.stem);
    }
  }
  if (!scaled.empty())
    report.note("", "these are scaled to fill the canvas of " + text_of(canvas) + " pixels: " + scaled);
  return canvas;
}

// Such a layer takes no frames from the built-in, whose style would clash with it.
bool stands_alone(const Drawings& drawings, std::size_t layer) {
  const auto resting = find(drawings, standard_frames(layer)[0].name);
  if (resting && equal_ignoring_case(drawings[*resting].stem, layer::names[layer])) return true;
  return drawings.size() > 1 && (resting || (layer == layer::mouth && find(drawings, "PP")));
}

void borrow(Folder& own, Folder built_in, Report& report) {
  std::string borrowed;
  for (std::size_t layer = 0; layer < layer::count; ++layer) {
    if (stands_alone(own[layer], layer)) continue;
    const std::size_t before = own[layer].size();
    for (Drawing& drawing : built_in[layer]) {
      if (!find(own[layer], drawing.variant)) own[layer].push_back(std::move(drawing));
    }
    if (own[layer].size() == before) continue;
    add_to_list(borrowed, std::string(before > 0 ? "the rest of " : "").append(layer::names[layer]));
  }
  if (borrowed.empty()) return;
  report.note("", "the built-in puppet lends its pictures for " + borrowed,
              "a folder with its own head and mouth borrows nothing");
}

std::optional<std::size_t> nearest(const Drawings& drawings, const StandardFrame& frame) {
  for (const std::string_view name : words_of(frame.nearest)) {
    if (const auto found = find(drawings, name)) return found;
  }
  return std::nullopt;
}

struct Remarks {
  std::string stand_ins;
  std::string extras;
};

void add_standard_frames(const Drawings& drawings, std::size_t layer, LayerPictures& result,
                         Remarks& remarks) {
  const bool has_moods = layer == layer::mouth || layer == layer::eyes || layer == layer::brows;
  std::map<std::size_t, std::string> stands_for;
  for (const StandardFrame& frame : standard_frames(layer)) {
    const auto own = find(drawings, frame.name);
    auto picture = own ? own : nearest(drawings, frame);
    if (!picture && !result.frames.empty()) picture = result.frames[0].picture;
    // A face may lack brows at rest, but not eyes or a mouth.
    if (!picture && has_moods && layer != layer::brows && !drawings.empty()) picture = 0;
    result.frames.push_back({std::string(frame.name), picture, own.has_value()});
    const bool is_composed = layer == layer::eyes && frame.name == "wink";
    if (picture && !own && has_moods && !is_composed) stands_for[*picture].append(" ").append(frame.name);
  }
  for (const auto& [picture, frames] : stands_for) {
    add_to_list(remarks.stand_ins, drawings[picture].stem + " for" + frames);
  }
}

LayerPictures layer_of(Drawings drawings, std::size_t layer, Remarks& remarks) {
  LayerPictures result;
  add_standard_frames(drawings, layer, result, remarks);
  const auto standard = standard_frames(layer);
  for (Drawing& drawing : drawings) {
    if (std::none_of(standard.begin(), standard.end(),
                     [&](const auto& frame) { return frame.name == drawing.variant; })) {
      result.frames.push_back({drawing.variant, result.pictures.size(), true});
      const auto near = standard_stem_near(drawing.stem);
      add_to_list(remarks.extras, drawing.stem + (near ? " (did you mean " + *near + "?)" : ""));
    }
    result.pictures.push_back(std::move(drawing.image));
  }
  return result;
}

}  // namespace

Result<PuppetLayers> sort_into_layers(std::vector<NamedImage> own, std::vector<NamedImage> built_in,
                                      Report& report) {
  if (own.empty()) std::swap(own, built_in);
  Result<Folder> folder = folder_of(std::move(own), report);
  if (!folder) return failure(folder.error());
  if (std::all_of(folder->begin(), folder->end(),
                  [](const Drawings& drawings) { return drawings.empty(); })) {
    return failure("", "no picture is named as a puppet's layer", naming_advice());
  }
  const auto own_canvas = canvas_of(*folder, report);
  if (!own_canvas) return failure(own_canvas.error());
  std::optional<Size> canvas = *own_canvas;

  if ((*folder)[layer::head].empty() || (*folder)[layer::mouth].empty()) {
    Result<Folder> lender = folder_of(std::move(built_in), report);
    if (!lender) return failure(lender.error());
    const std::optional<Size> lent = canvas_of(*lender, report).value_or(std::nullopt);
    // One with a figure of its own shows that it means to match the built-in by keeping its exact size.
    const bool has_figure = !(*folder)[layer::head].empty() || !(*folder)[layer::body].empty();
    if (lent && (!canvas || (has_figure ? canvas == lent : has_proportions_of(*canvas, *lent)))) {
      canvas = lent;
      borrow(*folder, std::move(*lender), report);
    } else if (lent && !has_figure) {
      report.warn("", "the puppet has neither a head nor a body",
                  "draw one, or use a canvas of " + text_of(*lent) + " pixels to borrow the built-in's");
    }
  }
  if (!canvas) return failure("", "the puppet has only a background", "add head.png or body.png");
  if ((*folder)[layer::mouth].empty()) {
    report.note("", "the puppet has no mouth to speak with", "add mouth_closed.png and mouth_open.png");
  }

  PuppetLayers result{.canvas = {static_cast<float>(canvas->first), static_cast<float>(canvas->second)}};
  Remarks remarks;
  for (std::size_t layer = 0; layer < layer::count; ++layer) {
    result.layers[layer] = layer_of(std::move((*folder)[layer]), layer, remarks);
  }
  if (!remarks.stand_ins.empty())
    report.note("", "the nearest pictures stand in for missing ones: " + remarks.stand_ins);
  if (!remarks.extras.empty())
    report.note("", "these are extra frames, which show only where a sheet names them: " + remarks.extras);
  return result;
}

}  // namespace troupe::picture
