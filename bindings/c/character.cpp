#include <algorithm>

#include "avatar/skeleton.hpp"
#include "base/text.hpp"
#include "formats/gltf/read_avatar.hpp"
#include "handles.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/cast/rig.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/character/character_file.hpp"

using namespace troupe;

namespace {

const char* expression_name(const troupe_character* character, Expression::Kind kind, uint32_t index) {
  if (character == nullptr) return nullptr;
  for (const Expression& each : character->character.sheet().expressions) {
    if (each.kind == kind && index-- == 0) return each.name.c_str();
  }
  return nullptr;
}

void tell_of_gaps(const Rigging& rigging, Report& report) {
  for (const Rigging::Gap& gap : rigging.missing)
    report.note({}, "the avatar has no " + gap.what,
                gap.instead.empty() ? "" : "in its place: " + gap.instead);
  const auto is_viseme = [](const Expression& each) { return each.kind == Expression::Kind::viseme; };
  if (std::none_of(rigging.sheet.expressions.begin(), rigging.sheet.expressions.end(), is_viseme)) {
    report.warn({}, "the avatar has nothing that moves its mouth, so its speech does not show",
                "export it with named morph targets, or with a jaw bone");
  }
}

/// The name of a built-in loop, or empty for none. A sheet may name a file, which cannot be read from here.
std::string_view loop_for(const Sheet& sheet, const char* idle, Report& report) {
  if (idle != nullptr) return equal_ignoring_case(idle, "none") ? "" : idle;
  const auto is_it = [&](std::string_view name) { return equal_ignoring_case(name, sheet.idle); };
  if (sheet.idle.empty() || std::any_of(stock::loop_names.begin(), stock::loop_names.end(), is_it))
    return sheet.idle;
  report.warn({}, "its loop " + in_quotes(sheet.idle) + " is not built in, so it is left out",
              "play that clip on layer 0");
  return {};
}

Anatomy anatomy_for(const Sheet& sheet, const Avatar* avatar) {
  if (avatar != nullptr) return anatomy_of(*avatar);
  return equal_ignoring_case(sheet.model, "vector") ? stock::vector_anatomy() : Anatomy{};
}

Result<troupe_character> assemble(const Sheet& sheet, const std::shared_ptr<const Avatar>& avatar,
                                  const char* idle, Report& report) {
  std::optional<Clip> loop;
  if (const std::string_view name = loop_for(sheet, idle, report); !name.empty()) {
    const Avatar none;
    const Result<Clip> baked = stock::loop(name, avatar ? *avatar : none);
    if (!baked) return failure(baked.error());
    loop = *baked;
  }
  return Character::bake(sheet, anatomy_for(sheet, avatar.get()), loop).map([&](const Character& character) {
    return troupe_character{character, avatar};
  });
}

}  // namespace

troupe_avatar* troupe_avatar_read(const void* data, uint32_t size, troupe_messages* messages) {
  return c::make<troupe_avatar>(messages, [&](Report& report) {
    return c::bytes_at(data, size)
        .and_then([&](std::string_view bytes) { return read_avatar(bytes, report); })
        .map([](Avatar&& avatar) { return std::make_shared<const Avatar>(std::move(avatar)); });
  });
}

void troupe_avatar_free(troupe_avatar* avatar) {
  delete avatar;
}

const char* troupe_avatar_node_name(const troupe_avatar* avatar, uint32_t node) {
  return avatar == nullptr ? nullptr : c::name_at(avatar->avatar->nodes, node);
}

const char* troupe_avatar_morph_name(const troupe_avatar* avatar, uint32_t node, uint32_t morph) {
  if (troupe_avatar_node_name(avatar, node) == nullptr) return nullptr;
  return c::name_at(avatar->avatar->nodes[node].shapes, morph);
}

const char* troupe_avatar_material_name(const troupe_avatar* avatar, uint32_t material) {
  return avatar == nullptr ? nullptr : c::name_at(avatar->avatar->materials, material);
}

int32_t troupe_avatar_bone(const troupe_avatar* avatar, const char* bone) {
  int32_t node = -1;
  if (avatar == nullptr || bone == nullptr) return node;
  c::attempt(nullptr, [&](Report& /*report*/) -> Result<void> {
    const Skeleton skeleton(*avatar->avatar);
    if (const Skeleton::Bone* found = skeleton.find(bone)) node = static_cast<int32_t>(found->node);
    return {};
  });
  return node;
}

troupe_character* troupe_character_rig(const troupe_avatar* avatar, const char* idle,
                                       troupe_messages* messages) {
  return c::make<troupe_character>(messages, [&](Report& report) -> Result<troupe_character> {
    if (avatar == nullptr) return c::null_argument("avatar");
    Rigging rigging = rig(*avatar->avatar);
    rigging.sheet.name = "avatar";
    tell_of_gaps(rigging, report);
    return assemble(rigging.sheet, avatar->avatar, idle, report);
  });
}

troupe_character* troupe_character_read(const void* data, uint32_t size, const troupe_avatar* avatar,
                                        const char* idle, troupe_messages* messages) {
  return c::make<troupe_character>(messages, [&](Report& report) {
    return c::bytes_at(data, size)
        .and_then([&](std::string_view bytes) { return read_sheet(bytes, report); })
        .and_then([&](const Sheet& sheet) {
          return assemble(sheet, avatar != nullptr ? avatar->avatar : nullptr, idle, report);
        });
  });
}

void troupe_character_free(troupe_character* character) {
  delete character;
}

const char* troupe_character_emote_name(const troupe_character* character, uint32_t index) {
  return expression_name(character, Expression::Kind::emote, index);
}

const char* troupe_character_viseme_name(const troupe_character* character, uint32_t index) {
  return expression_name(character, Expression::Kind::viseme, index);
}

const char* troupe_character_expression_name(const troupe_character* character, uint32_t index) {
  return character == nullptr ? nullptr : c::name_at(character->character.sheet().mixtures, index);
}
