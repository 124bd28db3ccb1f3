#include "production/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "disk/files.hpp"
#include "formats/table/platforms.hpp"
#include "formats/touch/passage.hpp"
#include "production/assets.hpp"
#include "production/export_casting.hpp"
#include "production/media_paths.hpp"
#include "production/missing_files.hpp"
#include "production/outputs.hpp"

namespace troupe::production {
namespace {

/// /dev/stdout and the like, which may lead to a regular file but never replace it.
bool is_stream(const fs::path& output) {
  return output.parent_path() == "/dev" || output.parent_path() == "/dev/fd";
}

/// Joins scores into one. A name may come twice only for things that are the same.
class Merger {
 public:
  void add(Document& document, Report& report) {
    add_all(document.score.effects, score.effects, effects_, document.path, report);
    add_all(document.score.timelines, score.timelines, timelines_, document.path, report);
    for (JsonMember& member : document.score.extras) set(score.extras, member.name, std::move(member.value));
  }

  Score score;

 private:
  struct Origin {
    std::size_t index;
    fs::path file;
  };

  template <class Named>
  static void add_all(std::vector<Named>& from, std::vector<Named>& to,
                      std::map<std::string, Origin>& origins, const fs::path& file, Report& report) {
    for (Named& named : from) {
      const auto [entry, is_new] = origins.emplace(named.name, Origin{to.size(), file});
      if (is_new) {
        to.push_back(std::move(named));
      } else if (to[entry->second.index] != named) {
        report.items.push_back({.file = file.string(),
                                .cause = fmt::format("{} is left out, since {} has another of that name",
                                                     in_quotes(named.name), entry->second.file.string()),
                                .remedy = "rename one, or convert to a folder"});
      }
    }
  }

  std::map<std::string, Origin> effects_;
  std::map<std::string, Origin> timelines_;
};

/// What one platform after another loses is said once, of their folders: "out/{android,kotlin}".
class SharedLosses {
 public:
  explicit SharedLosses(fs::path folder) : folder_(std::move(folder)) {}

  void add(Diagnostic loss, std::string_view platform, Report& report) {
    const auto [entry, is_new] =
        said_.try_emplace({loss.place, loss.cause}, Said{report.items.size(), {platform}});
    Said& said = entry->second;
    if (is_new || loss.place.empty() || loss.severity == Severity::error) {
      report.items.push_back(std::move(loss));
    } else if (said.platforms.back() != platform) {
      said.platforms.push_back(platform);
      report.items[said.index].file =
          (folder_ / fmt::format("{{{}}}", fmt::join(said.platforms, ","))).string();
    }
  }

 private:
  struct Said {
    std::size_t index;
    std::vector<std::string_view> platforms;
  };

  fs::path folder_;
  std::map<std::pair<std::string, std::string>, Said> said_;  // By place and cause.
};

class Conversion {
 public:
  Conversion(const ConvertArguments& arguments, const FormatInfo& format, Assets& assets, Listener& listener)
      : arguments_(arguments),
        format_(format),
        assets_(assets),
        listener_(listener),
        inputs_(arguments.input),
        exporting_(arguments.character, arguments.seed, listener) {}

  /// Each format then has a folder of its own.
  void export_to(std::vector<FormatInfo> platforms) {
    platforms_ = std::move(platforms);
    for (const FormatInfo& platform : platforms_) {
      const fs::path folder = fs::path(arguments_.output) / platform.name;
      if (!lies_in(arguments_.input, folder)) earlier_outputs_.push_back(folder);
    }
    inputs_ = InputFiles(arguments_.input, earlier_outputs_);
  }

  /// `made`, if given, stands in for what the input holds.
  Converted run(Document* made) {
    const bool to_folder = names_folder(arguments_.output);
    check_extension(arguments_.output, format_.name, format_.extension, report_);
    std::vector<std::string> names;
    bool any = false;
    bool is_cast = false;
    Merger merger;
    Report unread;  // With `--clip`, what is wrong with the other clips is told, but is no failure.
    const auto take = [&](Document& document) {
      add_clip_names(document.score, names);
      if (!narrow_to_clip(document.score)) return;
      any = true;
      if (to_folder && is_in_place(document)) {
        ++left_alone_;
        if (!platforms_.empty()) return;
        report_.items.push_back({Severity::note, document.path.string(), "",
                                 "it is in the output's folder and format already, so it is left as it is"});
        return;
      }
      if (auto chosen = exporting_.choose(format_.name, document, report_); !chosen) {
        report_.items.push_back(chosen.error());
        return;
      }
      is_cast = true;
      add(document, to_folder ? nullptr : &merger);
    };
    if (made != nullptr) {
      take(*made);
    } else {
      for_each_document(arguments_.input, listener_, arguments_.clip.empty() ? report_ : unread, take);
    }

    if (any) excuse_errors(unread);
    report_.items.insert(report_.items.begin(), unread.items.begin(), unread.items.end());
    if (!any && !names.empty()) report_.items.push_back(no_such_clip(arguments_.clip, names));
    if (is_cast && !to_folder) {
      // A file that gets everything may replace only an input that is all there is.
      const fs::path source = inputs_.size() == 1 ? arguments_.output : "";
      write(merger.score, arguments_.clip, source, arguments_.output, !has_errors(arguments_.input));
    }
    return finish();
  }

 private:
  /// False if it lacks the clip that was asked for.
  bool narrow_to_clip(Score& score) const {
    if (arguments_.clip.empty()) return true;
    if (find_timeline(score, arguments_.clip) == nullptr) return false;
    score = extract_timeline(score, arguments_.clip);
    return true;
  }

  /// With no `merger`, it is written into the folder.
  void add(Document& document, Merger* merger) {
    assets_.name_sounds(document);
    has_unnamed_sounds_ = has_unnamed_sounds_ || has_unnamed_sounds(document.score);
    if (format_.touch_only || format_.name == "troupe") find_missing_media(document, report_);
    for (fs::path& file : files_used_by(document)) played_files_.push_back(std::move(file));
    if (!platforms_.empty()) return write_for_platforms(document);
    if (merger == nullptr) return write_into_folder(document, arguments_.output);
    move_media(document.score, document.path, arguments_.output);
    merger->add(document, report_);
  }

  Converted finish() {
    if (has_unnamed_sounds_ && written_ > 0 && format_.name == "troupe") {
      report_.note("", "some sounds have only an id, and no name",
                   "--assets with a folder of JSON clips that use them would name them");
    }
    return {std::move(report_), written_, left_alone_, std::move(streamed_)};
  }

  /// Whether it may be what an earlier run wrote into the input's own folder.
  [[nodiscard]] bool is_in_place(const Document& document) const {
    if (!platforms_.empty()) return lies_in_any(document.path, earlier_outputs_);
    return document.format == format_.name &&
           equal_ignoring_case(document.path.extension().string(), format_.extension) &&
           lies_in(arguments_.output, arguments_.input) && lies_in(document.path, arguments_.output);
  }

  /// In this file, or under this folder. With `--clip`, the other clips do not matter.
  [[nodiscard]] bool has_errors(const fs::path& input) const {
    return arguments_.clip.empty() &&
           std::any_of(report_.items.begin(), report_.items.end(), [&](const Diagnostic& item) {
             return item.severity == Severity::error && item.file.starts_with(input.string());
           });
  }

  /// In a folder, a score with no touch is no fault.
  bool passes_over(const Document& document) {
    if (!format_.touch_only || document.path == arguments_.input ||
        !touch::timelines_with_touch(document.score, format_.name).empty())
      return false;
    report_.items.push_back(
        {Severity::note, document.path.string(), "", "it has no touch, so it is passed over"});
    return true;
  }

  void write_for_platforms(const Document& document) {
    if (passes_over(document)) return;
    SharedLosses losses(arguments_.output);
    for (const FormatInfo& platform : platforms_) {
      format_ = platform;
      const auto first = static_cast<std::ptrdiff_t>(report_.items.size());
      Document copy = document;
      write_into_folder(copy, fs::path(arguments_.output) / platform.name);
      std::vector<Diagnostic> fresh(report_.items.begin() + first, report_.items.end());
      report_.items.resize(first);
      for (Diagnostic& item : fresh) losses.add(std::move(item), platform.name, report_);
      if (touch::timelines_with_touch(document.score).empty()) return;  // One refusal says it all.
    }
  }

  void write_each_touch(Document& document, fs::path folder, bool whole) {
    std::vector<std::string> clips = touch::timelines_with_touch(document.score, format_.name);
    if (!arguments_.clip.empty())
      std::erase_if(clips, [&](const std::string& clip) { return clip != arguments_.clip; });
    // Several files' clips often have the same names.
    if (clips.size() > 1 && document.path != arguments_.input) folder /= document.path.stem();
    if (format_.name == "ahap" && !platforms_.empty()) {
      bundle_media(document.score, document.path, folder, names_, report_);
    } else {
      move_media(document.score, document.path, folder / "any");
    }
    if (clips.empty())
      encode(document.score, arguments_.clip, document.path);  // The format says why it cannot.
    touch::for_each_part(document.score, clips, [&](const Score& part) {
      const std::string& clip = part.timelines[0].name;
      write(part, clip, document.path, names_.claim(folder, clip, format_.extension, document.path, report_),
            whole);
      return true;
    });
  }

  void write_into_folder(Document& document, fs::path folder) {
    if (passes_over(document)) return;
    if (document.path != arguments_.input)
      folder /= document.path.lexically_relative(arguments_.input).parent_path();
    const bool whole = !has_errors(document.path);
    if (!format_.one_clip_per_file) {
      const fs::path output =
          names_.claim(folder, document.path.stem().string(), format_.extension, document.path, report_);
      move_media(document.score, document.path, output);
      write(document.score, arguments_.clip, document.path, output, whole);
      return;
    }
    if (format_.touch_only) return write_each_touch(document, folder, whole);
    // Exporting first turns a timeline that is too long for one clip into the several that each need a file.
    // What is said of that export as a whole, with no place, is not true of the files.
    const auto first_loss = static_cast<std::ptrdiff_t>(report_.items.size());
    const auto bytes = encode(document.score, arguments_.clip, document.path);
    if (!bytes) return;
    const auto is_about_whole = [](const Diagnostic& loss) { return loss.place.empty(); };
    report_.items.erase(
        std::remove_if(report_.items.begin() + first_loss, report_.items.end(), is_about_whole),
        report_.items.end());
    Report ignored;
    const Score clips = read_score(*bytes, ignored).value().score;
    for (const Timeline& timeline : clips.timelines) {
      write(extract_timeline(clips, timeline.name), {}, document.path,
            names_.claim(folder, timeline.name, format_.extension, document.path, report_), true);
    }
  }

  Result<std::string> encode(const Score& score, const std::string& only_clip, const fs::path& file) {
    Report losses;
    ExportOptions options = exporting_.completed({arguments_.until, assets_.sequence_lengths(), only_clip});
    if (file.native() != standard_output) options.name = clip_name_for(file);
    auto bytes = write_score(score, format_.extension, options, losses);
    if (!bytes) losses.items.push_back(bytes.error());
    for (Diagnostic& loss : losses.items) report_.items.emplace_back(std::move(loss)).file = file.string();
    return bytes;
  }

  /// `source` is the one input that `output` may replace. `whole` is false if some of the input could not be
  /// read.
  void write(const Score& score, const std::string& only_clip, const fs::path& source, const fs::path& output,
             bool whole) {
    const std::size_t errors = report_.count(Severity::error);
    if (const auto spared = spare_files(output, played_files_); !spared)
      return report_.items.push_back(spared.error());
    const auto bytes = encode(score, only_clip, output);
    if (!bytes) return;
    if (output.native() == standard_output) {
      streamed_ += *bytes;
      ++written_;
      return;
    }
    std::error_code ignored;
    const bool replaces = fs::is_regular_file(output, ignored) && !is_stream(output);
    const std::string old_bytes = replaces ? read_input(output).value_or("") : "";
    const bool is_other_input = inputs_.contains(output) && !fs::equivalent(source, output, ignored);
    whole = whole && report_.count(Severity::error) == errors;
    if (is_other_input && old_bytes == *bytes) return;
    if (is_other_input) {
      report_.items.push_back(
          {.file = output.string(),
           .cause = fmt::format("this is an input too, so it was not replaced with the output of {}",
                                source.empty() ? arguments_.input : source.string()),
           .remedy = "write outside the input's folder, or remove this file first"});
    } else if (replaces && !whole && !arguments_.partial) {
      report_.items.push_back({.file = output.string(),
                               .cause = "this was not replaced, since some clips could not be converted",
                               .remedy = "add --partial to replace it with the rest"});
    } else if (const auto written = write_file(output, *bytes); !written) {
      report_.items.push_back(written.error());
    } else {
      ++written_;
      warn_of_replacing(output, old_bytes, *bytes, report_);
    }
  }

  const ConvertArguments& arguments_;
  FormatInfo format_;
  std::vector<FormatInfo> platforms_;
  std::vector<fs::path> earlier_outputs_;  // The platforms' folders.
  std::vector<fs::path> played_files_;
  Assets& assets_;
  Listener& listener_;
  InputFiles inputs_;
  ExportCasting exporting_;
  OutputNames names_;
  Report report_;
  std::string streamed_;
  std::size_t written_ = 0;
  std::size_t left_alone_ = 0;
  bool has_unnamed_sounds_ = false;
};

}  // namespace

std::optional<FormatInfo> output_format(const fs::path& output, const std::string& asked) {
  const std::string name(format_for(asked));
  const std::optional<FormatInfo> own = format_by_name(output);
  // Of a format's several extensions, the output's own comes first.
  if (own && own->writable && (name.empty() || equal_ignoring_case(name, own->name))) return own;
  const std::string extension = name.starts_with('.') ? name : "." + name;
  for (const FormatInfo& format : formats()) {
    const bool wanted =
        equal_ignoring_case(extension, format.extension) || equal_ignoring_case(name, format.name);
    if (wanted && format.writable) return format;
  }
  return std::nullopt;
}

Diagnostic no_such_format(const std::string& output, const std::string& name, std::string_view others) {
  if (const auto own = format_by_name(output); own && !own->writable && name.empty())
    return {.cause = fmt::format("{} is read, but never written", own->name)};
  std::vector<std::string> names;
  for (const FormatInfo& format : formats()) {
    if (format.writable) names.push_back(fmt::format("{} ({})", format.name, format.extension));
  }
  return {.cause = name.empty() ? "the name " + in_quotes(output) + " does not tell the format"
                                : "no format named " + in_quotes(name) + " can be written",
          .remedy = fmt::format("give --to, or the extension, one of {}{}", fmt::join(names, ", "), others)};
}

Result<Converted> convert_input(const ConvertArguments& arguments, const FormatInfo& format,
                                Listener& listener, std::optional<Document> made) {
  return Assets::open(arguments.input, arguments.assets, listener).map([&](Assets&& assets) {
    return Conversion(arguments, format, assets, listener).run(made ? &*made : nullptr);
  });
}

Converted convert_for_platforms(const ConvertArguments& arguments, std::vector<FormatInfo> platforms,
                                Listener& listener) {
  Assets assets(listener);
  Conversion conversion(arguments, platforms[0], assets, listener);
  conversion.export_to(std::move(platforms));
  return conversion.run(nullptr);
}

}  // namespace troupe::production
