#include "studio/decoding.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "base/wav.hpp"
#include "calls/call.hpp"
#include "disk/files.hpp"
#include "media/audio_reader.hpp"
#include "production/inputs.hpp"
#include "studio/replies.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

Result<std::string> wav_of(media::AudioReader& reader) {
  const AudioFormat format{reader.rate_hz(), reader.channels()};
  std::string wav = wav_header(format, 0);
  std::int64_t samples = 0;
  for (;;) {
    const auto block = reader.next();
    if (!block) return failure(block.error());
    if (block->empty()) break;
    append_wav_samples(wav, *block);
    samples += std::ssize(*block);
    if (wav.size() > limits::avatar_bytes)
      return failure("", fmt::format("decodes to more than the limit of {} MiB", limits::avatar_bytes >> 20));
  }
  const std::string header = wav_header(format, samples / format.channels);
  wav.replace(0, header.size(), header);
  return wav;
}

Result<std::string> wav_of(std::string_view bytes, std::string_view name) {
  const Result<ScratchFile> scratch = ScratchFile::create();
  if (!scratch) return failure(scratch.error());
  if (const auto stored = scratch->append(bytes); !stored) return failure(stored.error());
  const Descriptor file(::fcntl(scratch->descriptor(), F_DUPFD_CLOEXEC, 0));
  Result<media::AudioReader> reader = media::AudioReader::open(file, name, false);
  if (!reader) return failure(reader.error());
  return wav_of(*reader);
}

}  // namespace

net::Response import_score(std::string_view bytes, const fs::path& folder, std::string_view name) {
  const FileReader beside = [&](std::string_view path) {
    return reader_within(folder)((fs::path(name).parent_path() / path).native());
  };
  Report report;
  const Result<Imported> imported = read_score(bytes, report, beside, production::clip_name_for(name));
  if (!imported) return refusal(net::Status::unprocessable, imported.error(), name);
  Result<std::string> text = write_score(imported->score, "troupe", {}, report);
  if (!text) return refusal(net::Status::unprocessable, text.error(), name);
  Json::Array findings;
  for (const Diagnostic& item : report.items) findings.push_back(studio::to_json(item));
  return json_reply(Json::Object{
      {"format", imported->format}, {"score", std::move(*text)}, {"report", std::move(findings)}});
}

net::Response decode_sound(std::string_view bytes, std::string_view name) {
  Result<std::string> wav = wav_of(bytes, name);
  return wav ? bytes_reply(std::move(*wav)) : refusal(net::Status::unprocessable, wav.error(), name);
}

}  // namespace troupe::cli
