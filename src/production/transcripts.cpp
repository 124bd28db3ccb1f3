#include "production/transcripts.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"

namespace troupe::production {
namespace {

constexpr std::string_view system_dictionary = "/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict";

Result<Dictionary> read_over(const Dictionary& beneath, const fs::path& path) {
  return in_file(path, read_file(path).and_then(
                           [&](const std::string& bytes) { return Dictionary::parse(bytes, beneath); }));
}

Result<Dictionary> read_dictionary(const std::string& own, Report& report) {
  std::error_code ignored;
  const bool is_installed = fs::exists(system_dictionary, ignored);
  if (!is_installed && own.empty()) {
    report.items.push_back({Severity::warning, std::string(system_dictionary), "",
                            "the dictionary is missing, so each word is guessed from its spelling",
                            "install the package pocketsphinx-en-us, or give --dictionary"});
  }
  const Result<Dictionary> system = is_installed ? read_over({}, system_dictionary) : Dictionary();
  return system && !own.empty() ? read_over(*system, own) : system;
}

/// A mistyped name must not be taken for the words.
bool is_meant_as_path(const fs::path& text) {
  std::error_code ignored;
  const bool is_one_word = text.native().find(' ') == std::string::npos;
  return fs::exists(text, ignored) || equal_ignoring_case(text.extension().string(), ".txt") ||
         (is_one_word && text.has_parent_path());
}

}  // namespace

Result<Transcripts> Transcripts::open(const ListeningArguments& arguments, Report& report, bool names_file) {
  Transcripts transcripts;
  if (!arguments.text) return transcripts;
  Result<std::string> bytes = *arguments.text;
  if (!names_file && is_folder(*arguments.text)) {
    transcripts.folder_ = *arguments.text;
  } else if (names_file || is_meant_as_path(*arguments.text)) {
    bytes = read_file(*arguments.text);
  }
  if (!bytes) return failure(bytes.error());
  return read_dictionary(arguments.dictionary, report).map([&](Dictionary&& dictionary) {
    transcripts.common_ = {std::move(*bytes), std::move(dictionary)};
    return std::move(transcripts);
  });
}

std::optional<Transcript> Transcripts::of(const fs::path& place, Report& report) const {
  if (folder_.empty() || !common_) return common_;
  const fs::path name = fs::path(place).replace_extension(".txt");
  Result<std::string> bytes = reader_within(folder_)(name.generic_string());
  if (bytes) return Transcript{std::move(*bytes), common_->dictionary};
  report.warn({}, in_quotes((folder_ / name).string()) + " cannot be read, so the audio alone was used");
  return std::nullopt;
}

}  // namespace troupe::production
