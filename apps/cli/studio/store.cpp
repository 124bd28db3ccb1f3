#include "studio/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <vector>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "disk/folder_reader.hpp"
#include "disk/system.hpp"
#include "studio/replies.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;
using net::Response;
using net::Status;

constexpr std::size_t most_listed = 50'000;  // Files and folders together.

std::string tag_of(std::string_view bytes) {
  return fmt::format("\"{}\"", version_of(bytes));
}

/// Calls `use` with where `path` leads, if that is inside `folder` and holds a regular file or nothing.
Response with_file(const fs::path& folder, std::string_view path,
                   const std::function<Response(const fs::path& file, bool exists)>& use) {
  const Result<fs::path> file = resolve_within(folder, path);
  if (!file) return refusal(Status::forbidden, file.error(), path);
  std::error_code absent;
  const fs::file_status status = fs::status(*file, absent);
  if (fs::exists(status) && !fs::is_regular_file(status))
    return refusal(Status::unprocessable, {.cause = "is not a regular file"}, path);
  return use(*file, fs::exists(status));
}

/// Null stands for no file.
bool is_as_expected(const net::Request& request, const std::string* bytes) {
  const auto expected = request.header("if-match");
  return expected ? bytes != nullptr && *expected == tag_of(*bytes) : bytes == nullptr;
}

Response written(const Result<void>& outcome, std::string_view path, std::string_view bytes) {
  if (!outcome) return refusal(Status::unprocessable, outcome.error(), path);
  return {.headers = {{"ETag", tag_of(bytes)}}};
}

/// Those that the studio shows. JSON could not name one that is not UTF-8.
std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
       next.increment(error)) {
    std::string name = next->path().filename().string();
    if (!name.starts_with('.') && name != "node_modules" && as_utf8(name) == name)
      names.push_back(std::move(name));
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

Response Store::list() const {
  Json::Array files;
  std::deque<std::string> waiting{""};
  std::size_t seen = 0;
  for (; !waiting.empty() && seen < most_listed; waiting.pop_front()) {
    const std::string parent = waiting.front();
    for (const std::string& name : names_in(folder_ / parent)) {
      ++seen;
      const std::string path = parent + name;
      std::error_code error;
      const bool is_link = fs::is_symlink(folder_ / path, error);
      const Result<fs::path> target = is_link ? resolve_within(folder_, path) : folder_ / path;
      if (!target) continue;
      if (fs::is_regular_file(*target, error))
        files.emplace_back(Json::Object{{"path", path}, {"bytes", fs::file_size(*target, error)}});
      // A link to a folder leads only to what is listed under its own name, and may lead round in a circle.
      if (!is_link && fs::is_directory(*target, error)) waiting.push_back(path + "/");
    }
  }
  return json_reply(Json::Object{{"files", std::move(files)}, {"complete", waiting.empty()}});
}

Response Store::read(std::string_view path) const {
  return with_file(folder_, path, [&](const fs::path& file, bool exists) {
    if (!exists) return refusal(Status::not_found, {.cause = "there is no such file"}, path);
    Result<std::string> bytes = read_file(file, limits::avatar_bytes);
    if (!bytes) return refusal(Status::unprocessable, bytes.error(), path);
    Response response = bytes_reply(std::move(*bytes));
    response.headers["ETag"] = tag_of(response.body);
    return response;
  });
}

Response Store::write(std::string_view path, std::string_view bytes) const {
  return with_file(folder_, path, [&](const fs::path& file, bool /*exists*/) {
    return written(write_file(file, bytes), path, bytes);
  });
}

Response Store::write_if_unchanged(std::string_view path, const net::Request& request) {
  if (!request.header("if-match") && request.header("if-none-match") != "*") {
    return refusal(Status::precondition_required,
                   {.cause = "the request does not say what it replaces",
                    .remedy = "send If-Match, or If-None-Match: *"},
                   path);
  }
  return with_file(folder_, path, [&](const fs::path& file, bool /*exists*/) {
    // The slow part comes before the check, which leaves another program the least time to slip in.
    Result<PendingOutput> output = PendingOutput::open(file);
    if (!output) return refusal(Status::unprocessable, output.error(), path);
    if (const auto ready = output->write(request.body).and_then([&] { return output->close(); }); !ready)
      return refusal(Status::unprocessable, ready.error(), path);

    const std::lock_guard lock(writing_);
    std::error_code absent;
    const Result<std::string> old = read_file(file, limits::avatar_bytes);
    if (!old && fs::exists(file, absent)) return refusal(Status::unprocessable, old.error(), path);
    if (!is_as_expected(request, old ? &*old : nullptr))
      return refusal(Status::precondition_failed, {.cause = "has changed since it was read"}, path);
    return written(output->commit(), path, request.body);
  });
}

Response Store::remove(std::string_view path) const {
  return with_file(folder_, path, [&](const fs::path& file, bool /*exists*/) {
    std::error_code error;
    fs::remove(file, error);
    if (!error) return Response{};
    return refusal(Status::unprocessable, system_failure(file, "cannot be removed", error.value()).value(),
                   path);
  });
}

}  // namespace troupe::cli
