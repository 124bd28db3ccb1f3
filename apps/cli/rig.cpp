#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "avatar/skeleton.hpp"
#include "base/listing.hpp"
#include "base/text.hpp"
#include "character/channel_names.hpp"
#include "console.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "production/casting.hpp"
#include "production/outputs.hpp"
#include "troupe/formats/character/character_file.hpp"

namespace troupe::cli {
namespace {

using Kind = Expression::Kind;

struct Moved {
  std::string expression;
  std::vector<std::string> channels;
};

std::vector<Moved> moved_by(const Character& character, Kind kind) {
  std::vector<Moved> all;
  for (std::size_t i = 0; i < character.sheet().expressions.size(); ++i) {
    const Expression& expression = character.sheet().expressions[i];
    if (expression.kind != kind) continue;
    Moved& moved = all.emplace_back(Moved{expression.name});
    for (const std::size_t channel : character.channels_moved_by(i))
      moved.channels.push_back(character.body().channels()[channel].name);
  }
  return all;
}

std::vector<std::string> all_channels(const std::vector<Moved>& expressions) {
  std::vector<std::string> names;
  for (const Moved& moved : expressions) {
    for (const std::string& name : moved.channels) {
      if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    }
  }
  return names;
}

std::string_view gaze_of(const Character& character) {
  const auto channels = all_channels(moved_by(character, Kind::eye));
  if (channels.empty()) return "none";
  const auto turns = [](const std::string& name) { return name.ends_with(".rotation.x"); };
  return std::any_of(channels.begin(), channels.end(), turns) ? "bone" : "morph";
}

Json as_json(const std::vector<std::string>& names) {
  return Json::Array(names.begin(), names.end());
}

Json as_json(const std::vector<Moved>& expressions) {
  Json::Object object;
  for (const Moved& moved : expressions) object.push_back({moved.expression, as_json(moved.channels)});
  return object;
}

/// For each of an avatar's shapes, the nodes on which its channel drives it.
Json meshes_of(const Actor& actor) {
  std::map<std::string, Json::Array> nodes;
  if (const auto* file = std::get_if<Gltf>(&actor.model)) {
    for (const AvatarNode& node : file->avatar().nodes) {
      for (const AvatarShape& shape : node.shapes)
        nodes[channel_names::shape(shape.name)].emplace_back(node.name);
    }
  }
  Json::Object object;
  for (auto& entry : nodes) object.push_back({entry.first, std::move(entry.second)});
  return object;
}

std::string describe_as_json(const Actor& actor, const Rigging& rigging) {
  const Character& character = actor.character;
  std::vector<std::string> missing;
  Json::Object instead;
  for (const Rigging::Gap& gap : rigging.missing) {
    missing.push_back(gap.what);
    if (!gap.instead.empty()) instead.push_back({gap.what, gap.instead});
  }
  return to_compact_text(Json::Object{{"visemes", as_json(moved_by(character, Kind::viseme))},
                                      {"emotes", as_json(moved_by(character, Kind::emote))},
                                      {"blink", as_json(all_channels(moved_by(character, Kind::blink_lid)))},
                                      {"gaze", gaze_of(character)},
                                      {"missing", as_json(missing)},
                                      {"instead", instead},
                                      {"presets", as_json(rigging.presets)},
                                      {"idle", character.sheet().idle},
                                      {"meshes", meshes_of(actor)}}) +
         "\n";
}

std::string listed(const std::vector<std::string>& names) {
  return printable(fmt::to_string(fmt::join(names, ", ")));
}

std::string briefly(std::vector<std::string> channels) {
  return channels.empty() ? "nothing" : first_few(without_axes(std::move(channels)), "and", printable);
}

/// A viseme's own shapes, apart from those that it holds at 0.
std::string describe_viseme(const Sheet& sheet, Moved moved) {
  std::vector<std::string> shut;
  for (const Expression& expression : sheet.expressions) {
    if (expression.kind != Kind::viseme || expression.name != moved.expression) continue;
    for (const ExpressionComponent& component : expression.components) {
      const auto* shape = std::get_if<ShapeControl>(&component.control);
      const auto* channel = std::get_if<ChannelControl>(&component.control);
      if (shape != nullptr && shape->max == 0) shut.push_back(channel_names::shape(shape->shape));
      if (channel != nullptr && channel->max == 0) shut.push_back(channel->channel);
    }
    if (!shut.empty() && shut.size() == expression.components.size()) return "shuts " + briefly(shut);
  }
  for (const std::string& name : shut) std::erase(moved.channels, name);
  return briefly(moved.channels) + (shut.empty() ? "" : "; shuts " + briefly(shut));
}

/// What a component may name.
std::string describe_parts(const Avatar& avatar) {
  std::set<std::string> shapes;
  for (const AvatarNode& node : avatar.nodes) {
    for (const AvatarShape& shape : node.shapes) shapes.insert(shape.name);
  }
  const Skeleton skeleton(avatar);
  std::vector<std::string> bones;
  for (const Skeleton::Bone& bone : skeleton.bones()) bones.emplace_back(bone.name);
  return fmt::format(
      "Shapes: {}\nBones: {}\n{}", shapes.empty() ? "none" : listed({shapes.begin(), shapes.end()}),
      bones.empty() ? "none" : listed(bones),
      skeleton.is_humanoid()
          ? ""
          : "No whole body was found, from hips to hands and feet, so body clips do not play.\n");
}

std::string describe(const Actor& actor, const Rigging& rigging) {
  const Character& character = actor.character;
  std::string text = printable(actor.source);
  if (!rigging.presets.empty()) text += fmt::format(": rigged as {}", fmt::join(rigging.presets, ", "));
  text += "\n";
  const auto line = [&](const std::string& what, const std::string& how) {
    text += fmt::format("  {:<18} {}\n", printable(what), how);
  };
  for (const Moved& moved : moved_by(character, Kind::viseme))
    line("viseme " + moved.expression, describe_viseme(character.sheet(), moved));
  for (const Moved& moved : moved_by(character, Kind::emote))
    line("emote " + moved.expression, briefly(moved.channels));
  line("blink", briefly(all_channels(moved_by(character, Kind::blink_lid))));
  line("gaze", briefly(all_channels(moved_by(character, Kind::eye))));
  line("head", briefly(all_channels(moved_by(character, Kind::head))));
  line("idle", character.sheet().idle.empty() ? "none" : printable(character.sheet().idle));
  if (const auto* file = std::get_if<Gltf>(&actor.model)) text += describe_parts(file->avatar());
  if (!rigging.missing.empty()) text += "Missing, and what stands in:\n";
  for (const Rigging::Gap& gap : rigging.missing)
    line(gap.what, gap.instead.empty() ? "nothing" : printable(gap.instead));
  return text;
}

/// A character that is about to be replaced may have been edited, so it is copied aside.
Result<void> keep_old(const fs::path& output, std::string_view text) {
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) return {};
  const auto old = read_file(output);
  if (!old) return failure(old.error());
  if (old->empty() || *old == text) return {};
  fs::path copy = output.string() + ".old";
  for (int number = 2; fs::exists(copy, ignored); ++number)
    copy = fmt::format("{}.old{}", output.string(), number);
  return write_file(copy, *old).map([&] {
    tell({Severity::warning, output.string(), "",
          "it is replaced, and what it held is now in " + copy.filename().string()});
  });
}

/// The sheet's paths are made relative to where it now goes.
Result<void> save(const Actor& actor, const fs::path& output) {
  std::error_code ignored;
  Sheet sheet = actor.character.sheet();
  const bool was_a_sheet = !actor.rigging && !is_folder(actor.source);
  const fs::path from = was_a_sheet ? fs::path(actor.source).parent_path() : fs::path();
  const auto relocate = [&](std::string& path) {
    const fs::path target = from / path;
    if (!was_a_sheet || !fs::path(path).is_absolute()) path = path_from(output, target);
    if (is_stock_character(path)) path.insert(0, "./");
  };
  if (!sheet.model.empty() && !(was_a_sheet && is_stock_character(sheet.model))) relocate(sheet.model);
  if (fs::is_regular_file(from / sheet.idle, ignored)) relocate(sheet.idle);
  if (fs::equivalent(output, fs::path(output).parent_path() / sheet.model, ignored))
    return failure({.file = output.string(),
                    .cause = "this is the model, so it is not replaced",
                    .remedy = "choose another name"});

  const std::string text = write_sheet(sheet);
  if (output.native() != standard_output)
    return keep_old(output, text).and_then([&] { return write_file(output, text); });
  print(text);
  return {};
}

}  // namespace

Exit rig(const RigArguments& arguments) {
  Report report;
  const auto actor = load_actor(disk(), arguments.input, {}, report);
  tell(report);
  if (!actor) return refuse(actor.error());
  if (!arguments.output.empty()) {
    if (const auto saved = save(*actor, arguments.output); !saved)
      return refuse(saved.error(), arguments.output);
    if (arguments.output == standard_output) return Exit::success;
  }
  const Rigging rigging = actor->rigging.value_or(Rigging{});
  print(arguments.json ? describe_as_json(*actor, rigging) : describe(*actor, rigging));
  return Exit::success;
}

}  // namespace troupe::cli
