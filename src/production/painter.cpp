#include "production/painter.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include "base/files.hpp"
#include "formats/gltf/figure.hpp"
#include "media/png.hpp"
#include "picture/portrait.hpp"
#include "picture/touch_view.hpp"
#include "production/feeling.hpp"
#include "troupe/avatar/poser.hpp"

namespace troupe::production {
namespace {

using View = RenderArguments::View;
using Size = RenderArguments::Size;
using Brush = Painter::Brush;
using BrushMaker = std::function<Result<Brush>()>;

constexpr Size portrait_size{480, 480};

/// Keeps the screen's pixels crisp, and its shape: any room to spare is black.
Image resized(const Image& image, Size size) {
  const Size inner{std::clamp(size.height * image.width / image.height, 1, size.width),
                   std::clamp(size.width * image.height / image.width, 1, size.height)};
  Image result = Image::filled(size.width, size.height);
  for (int y = 0; y < inner.height; ++y) {
    for (int x = 0; x < inner.width; ++x) {
      result.at(x + (size.width - inner.width) / 2, y + (size.height - inner.height) / 2) =
          image.at(x * image.width / inner.width, y * image.height / inner.height);
    }
  }
  return result;
}

/// How many pictures of this size may be in the making at once.
std::size_t affordable(std::optional<Size> size) {
  constexpr std::size_t pixel_budget = 16'000'000;
  constexpr std::size_t most = 64;
  return size ? std::clamp<std::size_t>(pixel_budget / size->width / size->height, 1, most) : most;
}

Result<Brush> robot_brush(const RenderArguments& arguments) {
  const std::optional<Size> size = arguments.size;
  if (arguments.view == View::face)
    return Brush(
        [size](const Painter::Shot& shot) { return size ? resized(shot.screen, *size) : shot.screen; });
  return picture::Stage::create(size ? picture::StageOptions{size->width, size->height}
                                     : picture::StageOptions{})
      .map([](picture::Stage&& made) -> Brush {
        return [stage = std::make_shared<picture::Stage>(std::move(made))](const Painter::Shot& shot) {
          return stage->draw(shot.pose, shot.screen, shot.camera);
        };
      });
}

Result<BrushMaker> avatar_brushes(const Gltf& file, const Body& body, const RenderArguments& arguments,
                                  Report& report) {
  auto read = read_figure(file, media::decode_image, report);
  if (!read) return failure(read.error());
  const Size size = arguments.size.value_or(portrait_size);
  const picture::PortraitOptions options{
      size.width, size.height,
      arguments.view.value_or(View::face) == View::face ? picture::Framing::face : picture::Framing::body};
  return [=, figure = std::make_shared<const picture::Figure>(std::move(*read)),
          poser = Poser(file.avatar(), body)] {
    return picture::Portrait::create(figure, file.avatar(), options)
        .map([&](picture::Portrait&& made) -> Brush {
          return [poser, portrait = std::make_shared<picture::Portrait>(std::move(made)),
                  pose = AvatarPose()](const Painter::Shot& shot) mutable {
            poser.pose(shot.channels, pose);
            return portrait->draw(pose);
          };
        });
  };
}

Result<BrushMaker> brushes_for(const Take& take, const RenderArguments& arguments, Report& report) {
  if (take.shows_robot()) return [&] { return robot_brush(arguments); };
  const Actor& actor = *take.actor();
  if (const auto* puppet = std::get_if<Puppet>(&actor.model)) {
    return [puppet, &take, size = arguments.size.value_or(portrait_size)]() -> Result<Brush> {
      return [=, &take](const Painter::Shot& shot) {
        return puppet->draw(take.body(), shot.channels, size.width, size.height);
      };
    };
  }
  const auto* file = std::get_if<Gltf>(&actor.model);
  Report said;
  auto brushes = file != nullptr ? avatar_brushes(*file, take.body(), arguments, said)
                                 : failure({}, "this character has no model to draw",
                                           "give it one, or use `troupe sample`");
  for (Diagnostic& item : said.items) report.items.emplace_back(std::move(item)).file = actor.source;
  return in_file(actor.source, std::move(brushes));
}

/// The stage shows touch too, and for a clip that is nothing else, a handset stands in for the robot.
Result<BrushMaker> brushes_with_touch(const Take& take, const RenderArguments& arguments, Report& report) {
  const bool is_stage = arguments.view.value_or(take.shows_robot() ? View::stage : View::face) == View::stage;
  if (!is_stage || take.actuators() == 0) return brushes_for(take, arguments, report);
  auto peaks = felt_peaks(take, arguments.play.touch, report);
  if (!peaks) return failure(peaks.error());
  const auto felt = std::make_shared<const std::vector<PeakPyramid>>(std::move(*peaks));
  const Size size =
      arguments.size.value_or(Size{picture::StageOptions().width, picture::StageOptions().height});
  Brush handset = [=](const Painter::Shot& shot) {
    return picture::draw_handset(size.width, size.height, *felt, shot.time);
  };
  Result<BrushMaker> beneath =
      take.is_only_touch() ? BrushMaker([=] { return handset; }) : brushes_for(take, arguments, report);
  if (!beneath) return beneath;
  return [felt, make_brush = *beneath] {
    return make_brush().map([&](const Brush& brush) -> Brush {
      return [felt, brush](const Painter::Shot& shot) {
        Image image = brush(shot);
        picture::draw_touch_traces(image, *felt, shot.time);
        return image;
      };
    });
  };
}

}  // namespace

Result<Painter> Painter::create(const Take& take, const RenderArguments& arguments,
                                const robot::SpriteLibrary& sprites, Report& report) {
  const auto make_brush = brushes_with_touch(take, arguments, report);
  if (!make_brush) return failure(make_brush.error());
  Painter painter;
  painter.take_ = &take;
  const std::size_t most =
      std::min({std::size_t{16}, affordable(arguments.size), static_cast<std::size_t>(take.frame_count())});
  while (painter.brushes_.size() < std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most)) {
    auto brush = (*make_brush)();
    if (!brush) return failure(brush.error());
    painter.brushes_.push_back(std::move(*brush));
  }
  painter.batch_size_ = std::min(4 * painter.brushes_.size(), affordable(arguments.size));
  if (take.shows_robot()) painter.screen_.emplace(arguments.screen, &sprites);
  return painter;
}

void Painter::add(const Performer& performer, const Frame& frame) {
  Shot& shot = shots_.emplace_back(Shot{.time = take_->time_of(performer),
                                        .channels = {frame.channels().begin(), frame.channels().end()}});
  if (!screen_) return;
  performer.screen(frame, content_);
  shot.pose = performer.body().find("head.angle") ? pose_of(frame) : robot::Pose{};
  shot.camera = camera_.follow(performer.now(), shot.pose.floor);
  shot.screen = screen_->draw(content_);
}

std::vector<Image> Painter::paint() {
  std::vector<Image> pictures(shots_.size());
  std::vector<std::future<void>> workers;
  for (std::size_t worker = 0; worker < brushes_.size(); ++worker) {
    workers.push_back(std::async(std::launch::async, [this, &pictures, worker] {
      for (std::size_t i = worker; i < shots_.size(); i += brushes_.size())
        pictures[i] = brushes_[worker](shots_[i]);
    }));
  }
  for (auto& worker : workers) worker.get();
  shots_.clear();
  return pictures;
}

}  // namespace troupe::production
