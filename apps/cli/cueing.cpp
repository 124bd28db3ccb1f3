#include "cueing.hpp"

#include <cstdio>

#include "console.hpp"
#include "disk/files.hpp"
#include "production/hearing.hpp"
#include "production/outputs.hpp"

namespace troupe::cli {

Result<void> Cueing::run(const Files& files, Report& report, const Recording::OnProgress& on_progress) const {
  const fs::path& input = files.input;
  const fs::path& output = files.output;
  if (auto spared = spare_inputs(output, {input, listening.text.value_or(""), listening.dictionary}); !spared)
    return spared;
  Result<Recording> recording = Recording::open(input, listening.live, report, on_progress);
  if (!recording) return failure(recording.error());

  const bool prints_as_it_goes = listening.live && output.empty() && options.format == cues::Format::tsv;
  cues::Shaper shaper(options);
  std::vector<cues::Cue> found;
  std::size_t printed = 0;  // Bytes.
  Result<void> heard =
      hear_mouth(*recording, listening, transcripts.of(files.place, report), [&](const MouthFrame& frame) {
        const std::optional<cues::Cue> cue = shaper.add(frame);
        if (!cue) return;
        found.push_back(*cue);
        if (!prints_as_it_goes || cue->start + MouthFrame::length > recording->duration()) return;
        const std::string line = cues::tsv_line(*cue);
        print(line);
        std::fflush(stdout);
        printed += line.size();
      });
  if (!heard) return heard;

  std::error_code ignored;
  const fs::path name =
      input.native() == standard_input ? input : fs::absolute(input, ignored).lexically_normal();
  const std::string text = cues::write(found, recording->duration(), name.string(), options);
  if (!output.empty()) return write_file(output, text);
  print(std::string_view(text).substr(printed));
  return {};
}

}  // namespace troupe::cli
