#include "formats/table/platforms.hpp"
#include "parts.hpp"
#include "production/checker.hpp"
#include "production/conversion.hpp"
#include "production/events.hpp"
#include "production/outputs.hpp"
#include "production/rendering.hpp"

// troupe._core: scores and takes. troupe/_core.pyi says what each function gives.

namespace troupe::python {
namespace {

Result<Document> read_one(const fs::path& file, Listener& listener, Report& report) {
  if (is_folder(file))
    return failure({.file = file.string(), .cause = "this is a folder", .remedy = "load each of its files"});
  std::optional<Document> read;
  for_each_document(file, listener, report, [&](Document& document) { read = std::move(document); });
  if (!read) {
    const Diagnostic refusal = report.items.back();
    report.items.pop_back();
    return failure(refusal);
  }
  if (read->format == "character") return failure(is_no_score(file));
  return Assets::open(file, {}, listener).map([&](Assets&& assets) {
    assets.name_sounds(*read);
    return std::move(*read);
  });
}

Result<Document> read_bytes(std::string_view bytes, std::string_view name, Report& report) {
  return read_score(bytes, report, {}, name).map([](Imported&& imported) {
    return Document{{}, imported.format, std::move(imported.score)};
  });
}

py::tuple load(const py::kwargs& given) {
  const Options options(given);
  const std::string file = options.path("input");
  const std::optional<std::string> bytes = options.maybe_text("data");
  const bool partial = options.flag("partial");
  std::string_view format;
  const std::string json = Call::run([&](Listener& listener) {
    Report report;
    const Result<Document> document =
        bytes ? read_bytes(*bytes, "clip", report) : read_one(file, listener, report);
    if (partial) excuse_errors(report);
    listener.tell(report);
    return document.and_then([&](const Document& read) {
      format = read.format;
      return json_of(read.score, listener);
    });
  });
  return py::make_tuple(py::bytes(json), text_of(format));
}

py::bytes validate(const py::kwargs& given) {
  const Source source{Options(given)};
  return Call::run([&](Listener& listener) {
    return source.held(listener).and_then(
        [&](const std::optional<Document>& held) { return json_of(held.value().score, listener); });
  });
}

py::list check_source(const py::kwargs& given) {
  const Options options(given);
  const Source source(options);
  std::vector<std::string_view> all_targets = targets();
  for (const Platform& platform : known_platforms) all_targets.push_back(platform.name);
  const auto target = options.choice<std::size_t>("target", all_targets);
  CheckArguments arguments{.inputs = {source.path},
                           .target = std::string(target ? all_targets[*target] : ""),
                           .assets = options.path("assets"),
                           .until = options.time("until_ms"),
                           .character = character_in(options)};
  // A score that came in an avatar is that avatar's.
  if (source.format == "gltf" && arguments.character.source.empty()) arguments.character.source = source.path;
  return diagnostics_of(Call::run([&](Listener& listener) {
    Collector found(&listener);
    const Result<Tally> tally = source.json ? check_bytes(source.path, *source.json, arguments, found, found)
                                            : check_inputs(arguments, found, found);
    if (source.json) forget_lines(found.report);
    return tally.map([&](const Tally&) { return std::move(found.report); });
  }));
}

py::tuple convert(const py::kwargs& given) {
  const Options options(given);
  const Source source(options);
  const std::string output = options.path("output");
  const ConvertArguments arguments{.input = source.path,
                                   .output = output.empty() ? std::string(standard_output) : output,
                                   .format = options.text("format"),
                                   .clip = options.text("clip"),
                                   .assets = options.path("assets"),
                                   .until = options.time("until_ms"),
                                   .character = character_in(options),
                                   .seed = seed_in(options),
                                   .partial = options.flag("partial")};
  const std::optional<FormatInfo> format = output_format(arguments.output, arguments.format);
  if (!format) fail(no_such_format(arguments.output, arguments.format));
  const Converted converted = Call::run([&](Listener& listener) {
    return source.held(listener)
        .and_then([&](std::optional<Document>&& held) {
          return convert_input(arguments, *format, listener, std::move(held));
        })
        .map([&](Converted&& done) {
          for (Diagnostic& item : done.report.items) {
            if (item.file == standard_output) item.file.clear();
          }
          listener.tell(done.report);
          return std::move(done);
        });
  });
  return py::make_tuple(diagnostics_of(converted.report), py::bytes(converted.streamed));
}

/// Gives the value of `use(take, assets, listener)`, which is called without Python's lock.
template <class Use>
auto with_take(const Options& options, const PlayArguments& arguments, bool to_draw, const Use& use) {
  const Source source(options);
  return Call::run([&](Listener& listener) {
    return source.open(arguments, listener, [&](const std::vector<Document>& documents, Assets& assets) {
      Casting casting(arguments.character, to_draw, listener);
      Result<Take> take = Take::of(documents, arguments, assets, casting, listener);
      if (!take && take.error().file.empty() && !source.json) take.error().file = source.path;
      return take.and_then([&](const Take& settled) { return use(settled, assets, listener); });
    });
  });
}

Result<void> make_room(Block& block, std::int64_t frames, std::size_t frame_bytes) {
  constexpr std::size_t most_bytes = std::size_t{4} << 30;
  if (static_cast<std::size_t>(frames) > most_bytes / std::max<std::size_t>(frame_bytes, 1))
    return failure({}, "it would pass an array's limit of 4 GiB",
                   "stop it sooner with --until, or lower --rate");
  block.bytes.reserve(frames * frame_bytes);
  return {};
}

py::tuple sample(const py::kwargs& given) {
  const Options options(given);
  Block times;
  Block values;
  Json::Array events;
  const auto fill = [&](const Take& take, Assets& assets, Listener& listener) {
    const std::int64_t frames = take.frame_count() + 1;
    return make_room(values, frames, take.body().channels().size() * sizeof(float))
        .and_then([&] { return make_room(times, frames, sizeof(double)); })
        .map([&] {
          const auto meter = listener.begin("Sampling", take.frame_count());
          take.run(Take::Visits::every_event,
                   [&](const Performer& performer, const Frame& frame, std::span<const Event> passed) {
                     const double ms = (take.time_of(performer) + take.time_offset()).ms();
                     times.append(std::span(&ms, 1));
                     values.append(frame.channels());
                     for (const Event& event : passed)
                       events.push_back(describe(event, take.time_offset(), &assets));
                     meter->step(1);
                     return true;
                   });
          return take.body();
        });
  };
  const Body body = with_take(options, play_arguments_in(options), false, fill);
  return py::make_tuple(names_of(body), view_of(std::move(times)), view_of(std::move(values)),
                        py::bytes(to_compact_text(std::move(events))));
}

RenderArguments render_arguments_in(const Options& options) {
  RenderArguments arguments{.play = play_arguments_in(options),
                            .output = options.path("output"),
                            .format = options.text("format"),
                            .view = options.choice<RenderArguments::View>("view", view_words),
                            .signal = options.choice<RenderArguments::Signal>("signal", signal_words)};
  const auto width = options.number("width", ranges::picture_side);
  const auto height = options.number("height", ranges::picture_side);
  if (width && height) arguments.size = {*width, *height};
  arguments.screen.noise = !options.flag("no_noise");
  arguments.sample_rate_hz =
      options.number("sample_rate_hz", ranges::sample_rate_hz).value_or(arguments.sample_rate_hz);
  return arguments;
}

void render(const py::kwargs& given) {
  const Options options(given);
  const RenderArguments arguments = render_arguments_in(options);
  if (names_folder(arguments.output))
    fail({.file = arguments.output, .cause = "this is a folder", .remedy = "name a file, or dir/%04d.png"});
  const Medium medium = or_fail(medium_of(arguments));
  with_take(options, arguments.play, true, [&](const Take& take, Assets& assets, Listener& listener) {
    return check_output(arguments, medium, listener).and_then([&] {
      return write_take(take, arguments, medium, arguments.output, assets, listener);
    });
  });
}

py::tuple paint(const py::kwargs& given) {
  const Options options(given);
  const RenderArguments arguments = render_arguments_in(options);
  Block pixels;
  RenderArguments::Size size;
  with_take(options, arguments.play, true, [&](const Take& take, Assets& assets, Listener& listener) {
    const auto meter = listener.begin("Rendering", take.frame_count());
    return paint_take(take, arguments, assets, listener, [&](const Image& picture) {
      meter->step(1);
      size = {picture.width, picture.height};
      return make_room(pixels, take.frame_count(), picture.pixels.size() * sizeof(Rgba)).map([&] {
        pixels.append(std::span(picture.pixels));
      });
    });
  });
  return py::make_tuple(view_of(std::move(pixels)), size.width, size.height);
}

}  // namespace
}  // namespace troupe::python

PYBIND11_MODULE(_core, module) {
  using namespace troupe::python;
  py::class_<Block>(module, "_Block", py::buffer_protocol()).def_buffer([](Block& block) {
    return py::buffer_info(reinterpret_cast<std::uint8_t*>(block.bytes.data()), std::ssize(block.bytes));
  });
  module.attr("VERSION") = TROUPE_VERSION;
  module.def("load", load);
  module.def("validate", validate);
  module.def("check", check_source);
  module.def("convert", convert);
  module.def("sample", sample);
  module.def("render", render);
  module.def("paint", paint);
  define_devices(module);
  define_voices(module);
}
