#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <utility>

#include "base/text.hpp"
#include "console.hpp"
#include "cueing.hpp"
#include "disk/files.hpp"
#include "media/frame_writer.hpp"
#include "production/outputs.hpp"

namespace troupe::cli {
namespace {

struct Job {
  Cueing::Files files;
  Report report;
};

bool has_audio_extension(const fs::path& path) {
  constexpr std::array extensions = {".wav", ".flac", ".ogg", ".oga",  ".opus", ".mp3",
                                     ".m4a", ".aac",  ".aif", ".aiff", ".au",   ".caf",
                                     ".wma", ".mp4",  ".mov", ".mkv",  ".webm"};
  return !path.filename().string().starts_with("._") &&
         std::find(extensions.begin(), extensions.end(), lower_case(path.extension().string())) !=
             extensions.end();
}

/// Whether the extension promises something that is not mouth cues.
bool is_named_otherwise(const fs::path& output) {
  const std::string extension = output.extension().string();
  return !cues::format_named(extension) &&
         (has_audio_extension(output) || has_score_extension(output) || media::frame_format_named(extension));
}

/// A file for each recording. What lies in a folder keeps its place in the tree.
std::vector<Job> jobs_for_folder(const LipsyncArguments& arguments, cues::Format format, Report& report) {
  const std::string extension = fmt::format(".{}", cues::format_names[static_cast<std::size_t>(format)]);
  OutputNames names;
  std::vector<Job> jobs;
  const auto add = [&](const fs::path& input, const fs::path& place) {
    const fs::path folder = arguments.output / place.parent_path();
    jobs.push_back(
        {{input, place, names.claim_stem(folder, place.stem().string(), extension, input, report)}});
  };
  for (const fs::path input : arguments.inputs) {
    if (!is_folder(input)) {
      add(input, input.native() == standard_input ? "stdin" : input.filename());
      continue;
    }
    const std::size_t before = jobs.size();
    for (const fs::path& file : list_files(input, report).value_or(std::vector<fs::path>())) {
      if (has_audio_extension(file)) add(file, file.lexically_relative(input));
    }
    if (jobs.size() == before)
      report.items.push_back({.file = input.string(), .cause = "this folder holds no audio files"});
  }
  return jobs;
}

/// Those that this process may use.
int core_count() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void run_all(std::vector<Job>& jobs, const Cueing& cueing, int thread_count) {
  constexpr int steps_per_job = 100;
  Progress progress("Listening", steps_per_job * std::ssize(jobs));
  std::mutex showing;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      Job& job = jobs[index];
      const auto show = [&, shown = 0](double part) mutable {
        const int steps = static_cast<int>(part * steps_per_job);
        const std::lock_guard lock(showing);
        if (steps > shown) progress.step(steps - std::exchange(shown, steps));
      };
      if (const auto done = cueing.run(job.files, job.report, show); !done)
        job.report.items.push_back(done.error());
    }
  };
  std::vector<std::future<void>> others(std::clamp<std::size_t>(jobs.size(), 1, thread_count) - 1);
  for (std::future<void>& other : others) other = std::async(std::launch::async, work);
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace

Exit lipsync(const LipsyncArguments& arguments) {
  const fs::path output = arguments.output == standard_output ? "" : arguments.output;
  const bool to_folder = !output.empty() && names_folder(output);
  const bool is_many = arguments.inputs.size() > 1 || is_folder(arguments.inputs[0]);
  if (is_many && !to_folder)
    return wrong_usage("several recordings need a folder for their cues", "add -o DIR/");
  if (is_many && arguments.listening.text && !is_folder(*arguments.listening.text))
    return wrong_usage("several recordings cannot share one --text",
                       "name a folder with a STEM.txt for each");
  if (arguments.cues.preston_blair && arguments.cues.shapes != cues::Shapes::rhubarb)
    return wrong_usage("--preston-blair renames Rhubarb's shapes", "leave out --shapes");
  if (!to_folder && is_named_otherwise(output))
    return wrong_usage(in_quotes(arguments.output) + " is no name for mouth cues",
                       "use .tsv, .json, .xml or .dat; `troupe perform` writes scores and videos");

  cues::Options options = arguments.cues;
  options.format = arguments.format.value_or(
      cues::format_named(to_folder ? "" : output.extension().string()).value_or(cues::Format::tsv));
  if (options.format != cues::Format::dat &&
      (options.preston_blair || options.dat_rate_hz != cues::Options().dat_rate_hz))
    return wrong_usage("--preston-blair and --dat-rate are for DAT files", "add --to dat");
  const fs::path first = arguments.inputs[0];
  Report report;
  const auto transcripts = Transcripts::open(arguments.listening, report);
  if (!transcripts) return refuse(transcripts.error());
  std::vector<Job> jobs = to_folder ? jobs_for_folder(arguments, options.format, report)
                                    : std::vector{Job{{first, first.filename(), output}}};
  tell(report);
  run_all(jobs, {arguments.listening, *transcripts, options}, arguments.threads.value_or(core_count()));

  std::size_t failures = 0;
  std::size_t warnings = report.count(Severity::warning);
  for (const Job& job : jobs) {
    tell(job.report, name_of_input(job.files.input));
    failures += job.report.count(Severity::error);
    warnings += job.report.count(Severity::warning);
  }
  const std::size_t errors = failures + report.count(Severity::error);
  if (is_many) {
    tell_summary(fmt::format("{} written: {}, {}", counted(jobs.size() - failures, "file"),
                             counted(errors, "error"), counted(warnings, "warning")));
  }
  return errors > 0 ? Exit::bad_input : Exit::success;
}

}  // namespace troupe::cli
