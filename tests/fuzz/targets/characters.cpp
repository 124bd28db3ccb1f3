// Avatars, character sheets, and the packs in which a world hands them out.

#include "base/bytes.hpp"
#include "formats/character/fixtures.hpp"
#include "formats/gltf/figure.hpp"
#include "formats/gltf/meshopt_v1.hpp"
#include "formats/gltf/small_avatar.hpp"
#include "media/png.hpp"
#include "picture/portrait.hpp"
#include "playback.hpp"
#include "show/showing.hpp"
#include "show/unpacking.hpp"
#include "support/support.hpp"
#include "targets.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::fuzz {
namespace {

using test::must;
using test::read_bytes;

const Score& greeting() {
  static const Score score = [] {
    Report report;
    return must(read_score(read_bytes("examples/greeting.troupe"), report)).score;
  }();
  return score;
}

/// With all that a host can ask of it.
void perform(const Character& character, const std::function<void(const Frame&)>& show = {}) {
  static const Clip clip = must(bake(greeting(), greeting().timelines[0].name));
  Performer performer(character);
  const std::vector<Expression>& expressions = character.sheet().expressions;
  std::size_t step = 0;
  play_through(performer, clip, [&](const Frame& frame) {
    if (show) show(frame);
    if (++step % 3 == 0) performer.speak({0, 0.3F, 0, 0.6F});
    if (step % 4 == 0) performer.look_at({1, 2, 0.5F});
    if (step % 5 == 0) performer.blink();
    performer.set_speaking(step % 8 < 5);
    performer.emphasize(1);
    if (expressions.empty()) return;
    const std::string& name = expressions[step * 7 % expressions.size()].name;
    if (!performer.emote(name)) std::ignore = performer.show_viseme(name);
  });
}

Result<std::string> beside_an_avatar(std::string_view path) {
  static const std::string numbers = test::SmallAvatar().files.at("small.bin");
  static const std::string picture = read_bytes("examples/sprites/snore.png");
  return path.ends_with(".png") ? picture : numbers;
}

void draw(const Gltf& file, const AvatarPose& pose) {
  Report report;
  Result<picture::Figure> figure = read_figure(file, media::decode_image, report);
  if (!figure) return;
  const auto shared = std::make_shared<const picture::Figure>(std::move(*figure));
  if (auto portrait = picture::Portrait::create(shared, file.avatar(), {16, 16})) portrait->draw(pose);
}

void rig_and_perform(const Gltf& file, std::uint64_t choice) {
  const Result<Character> character = stock::bake(rig(file.avatar()).sheet, file.avatar());
  if (!character) return;
  const Poser poser(file.avatar(), character->body());
  AvatarPose pose;
  perform(*character, [&](const Frame& frame) { poser.pose(frame.channels(), pose); });
  if (choice % 2 == 0) return draw(file, pose);
  Report report;
  std::ignore = write_score(greeting(), choice % 4 == 1 ? ".glb" : ".vrma",
                            {.until = 200_ms, .character = &*character, .avatar = &file}, report);
}

bool use_avatar(std::string_view bytes) {
  Report report;
  const Result<Gltf> file = Gltf::open(std::string(bytes), beside_an_avatar, report);
  if (!file) return false;
  const std::uint64_t choice = choice_for(bytes);
  if (choice % 3 != 0) {
    rig_and_perform(*file, choice);
  } else if (const Result<Imported> imported = read_score(bytes, report, beside_an_avatar)) {
    use_score(imported->score, choice);
  }
  return true;
}

Seeds avatars() {
  Seeds seeds{test::SmallAvatar().glb()};
  Report report;
  const Actor actor = must(generic_vrm_actor(show::Pack(), "walk"));
  seeds.push_back(
      must(write_score(greeting(), ".vrma", {.until = 100_ms, .character = &actor.character}, report)));
  return seeds;
}

/// The first three bytes choose the size of an element, and their number.
bool unpack_elements(std::string_view bytes) {
  ByteReader in(bytes);
  const std::size_t stride = 4 * (1 + in.byte() % 64);
  std::vector<char> elements(stride * (in.little(2) % 1024));
  const bool is_whole = gltf::unpack_meshopt_v1(in.rest(), stride, elements);
  if (stride <= 8) gltf::undo_colour_filter(elements, stride);
  return is_whole;
}

/// Sixteen elements of one word, whose columns are left out, given whole, or packed in groups.
Seeds packed_elements() {
  using namespace std::string_literals;
  const std::string head = "\0\x10\0\xa1"s;
  const std::string tail(24, '\0');
  return {head + "\xaa" + tail, head + "\xab" + "sixteen of bytes" + tail, head + "\xa8\1\1\0z"s + tail};
}

bool use_sheet(std::string_view bytes) {
  Report report;
  const Result<Sheet> sheet = read_sheet(bytes, report);
  if (!sheet) return false;
  must(read_sheet(write_sheet(*sheet), report));
  const Result<Character> character =
      Character::bake(*sheet, sheet->model == "vector" ? stock::vector_anatomy() : Anatomy{});
  if (character) perform(*character);
  return true;
}

Seeds sheets() {
  Seeds seeds{read_bytes("assets/characters/vector.character")};
  for (std::uint64_t seed = 0; seed < 12; ++seed) seeds.push_back(write_sheet(test::random_sheet(seed)));
  return seeds;
}

bool use_pack(std::string_view bytes) {
  if (const Result<show::PackedActor> packed = show::PackedActor::open(bytes)) {
    perform(packed->actor.character);
    return true;
  }
  const Result<show::Act> act = show::Act::open(bytes, {});
  if (!act) return false;
  static const Character robot = must(Character::bake(must(stock::sheet("vector")), stock::vector_anatomy()));
  Result<show::Showing> showing = show::Showing::of(act->clip, robot, {.loop = true});
  if (!showing) return true;
  robot::Screen screen({}, &act->sprites);
  robot::ScreenContent content;
  for (const Time time : {50_ms, 1'000'000_ms}) {
    showing->at(time);
    showing->screen(content);
    screen.draw(content);
    std::ignore = showing->sounds(time, time + 500_ms, true);
  }
  return true;
}

Seeds packs() {
  using show::Pack;
  const std::string picture = read_bytes("examples/sprites/snore.png");
  const Pack::Contents score{
      {"a.troupe", R"({"troupe": 1, "timelines": [{"name": "a", "tracks": [{"name": "s", "type": "flipbook",
                       "items": [{"time_ms": 0, "sequence": "wink"}]}]}]})"},
      {"sprites/wink/definition.json", R"({"sequence": [{"fileList": ["a.png", "a.png"]}]})"},
      {"sprites/wink/a.png", picture}};
  return {
      must(Pack::write(Pack::Holds::score, "a.troupe", score)),
      must(Pack::write(Pack::Holds::character, "p", {{"p/head.png", picture}, {"p/mouth_A.png", picture}})),
      must(Pack::write(Pack::Holds::character, "a.glb",
                       {{"a.glb", test::SmallAvatar().glb()}, {"freckles.png", picture}}))};
}

}  // namespace

std::vector<Target> character_targets() {
  return {{"gltf", use_avatar, avatars},
          {"meshopt", unpack_elements, packed_elements},
          {"character", use_sheet, sheets},
          {"pack", use_pack, packs}};
}

}  // namespace troupe::fuzz
