#include "studio/devices.hpp"

#include "base/files.hpp"
#include "calls/call.hpp"
#include "cast/suiting.hpp"
#include "production/playing.hpp"
#include "score/file_paths.hpp"
#include "score/repeat_map.hpp"
#include "studio/folder_files.hpp"
#include "studio/replies.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;
using studio::need;

/// Every pass is worked out beforehand. The page asks again if it is still looping by then.
constexpr Time longest_looping = 3'600'000_ms;

/// Keeps what is said, and names files as the page does.
class Notebook final : public production::Listener {
 public:
  explicit Notebook(const fs::path& folder) : prefix_(folder / "") {}

  Report take() { return std::exchange(report_, {}); }

  std::unique_ptr<production::Meter> begin(std::string /*label*/, std::int64_t /*total*/) override {
    struct Unseen final : production::Meter {
      void step(std::int64_t /*count*/) override {}
    };
    return std::make_unique<Unseen>();
  }

 private:
  void hear(Diagnostic diagnostic) override {
    if (diagnostic.file.starts_with(prefix_)) diagnostic.file.erase(0, prefix_.size());
    report_.items.push_back(std::move(diagnostic));
  }

  std::string prefix_;
  Report report_;
};

/// The page halts at each wait, and asks afresh once that is released.
void drop_waits(Score& score) {
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) {
      auto* signals = std::get_if<Signals>(&track.content);
      if (signals == nullptr) continue;
      for (Signal& signal : signals->items) signal.waits = false;
    }
  }
}

/// What reading has to say is not told, since the page has told it.
production::Document document_of(const studio::Call& order, const FolderFiles& files) {
  const std::string& path = order.text("path");
  Report told;
  const Imported read = need(read_score(order.text("score"), told));
  Score score = extract_timeline(read.score, order.text("timeline"));
  drop_waits(score);
  for_each_media(score, [&](Media& media, const Track& track) {
    if (!track.mute) media.path = need(files.resolve(paths::beside(path, media.path)));
  });
  return {need(files.resolve(path)), read.format, std::move(score)};
}

production::PlayingArguments arguments_of(const studio::Call& order, const Score& score, const Actor& actor) {
  production::PlayingArguments arguments;
  arguments.actor = &actor;
  for (const Json& name : order.list("devices"))
    arguments.on.push_back(need(devices::parse_choice(name.string() != nullptr ? *name.string() : "")));
  if (arguments.on.empty()) studio::refuse("no device is named");

  production::PlayArguments& play = arguments.play;
  play.clip = order.text("timeline");
  play.character.still = !is_spontaneous(need(bake(score, play.clip)), actor.character);
  const auto position = [&](std::string_view name) {
    return std::clamp(order.time(name), Time{}, longest_play);
  };
  play.from = position("from_ms");
  if (order.has("loops_from_ms")) {
    play.again_from = position("loops_from_ms");
    play.until = play.from + longest_looping;
  }
  return arguments;
}

}  // namespace

net::Response list_devices() {
  Report report;
  Json::Array all;
  for (const devices::Listing& each : devices::list_devices(report))
    all.emplace_back(Json::Object{{"name", each.name}, {"description", each.description}});
  return json_reply(Json::Object{{"devices", std::move(all)}, {"report", studio::to_json(report)}});
}

net::Response read_device_name(std::string_view text) {
  const Result<devices::Choice> choice = devices::parse_choice(text);
  if (!choice) return refusal(net::Status::unprocessable, choice.error(), {});
  return json_reply(Json::Object{{"name", choice->name()}, {"latency_ms", choice->latency.ms()}});
}

Report play_order(std::string_view order, const fs::path& folder, const OnReady& on_ready,
                  const std::function<bool()>& is_stopped) {
  Notebook notebook(folder);
  try {
    const Json json = need(parse_json(order));
    const studio::Call call(json, {});
    const FolderFiles files(folder);
    Report told;
    const Actor actor = need(read_actor(files, call.text("character"), call.text("sheet"), told));
    std::vector<production::Document> documents;
    const production::Document& document = documents.emplace_back(document_of(call, files));
    const production::PlayingArguments arguments = arguments_of(call, document.score, actor);
    production::Assets assets = need(production::Assets::open(document.path, {}, notebook));

    production::Playing playing =
        need(production::Playing::open(std::move(documents), arguments, assets, notebook));
    if (!is_stopped()) need(playing.get_ready());
    if (!is_stopped()) on_ready(playing.run_up(), notebook.take());
    if (!is_stopped()) need(std::move(playing).play(is_stopped));
  } catch (...) {
    notebook.tell(studio::caught());
  }
  return notebook.take();
}

}  // namespace troupe::cli
