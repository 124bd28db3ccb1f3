#include "net/routes/pages.hpp"

#include "net/routes/replies.hpp"

namespace troupe::net {

Response PageRoute::get(std::string_view path) {
  if (!read_)
    return refusal(Status::not_found, "this world's pages are not built; `./run serve` builds them");
  if (path.empty()) path = "index.html";
  Result<std::string> bytes = read_(path);
  if (!bytes) return refusal(Status::not_found, "there is no such page");
  return {.headers = {{"Content-Type", std::string(content_type_of(path))}},
          .shared_body = shared(std::move(*bytes))};
}

std::shared_ptr<const std::string> PageRoute::shared(std::string bytes) {
  const std::lock_guard lock(mutex_);
  std::erase_if(being_sent_, [](const auto& each) { return each.expired(); });
  for (const auto& each : being_sent_) {
    if (auto same = each.lock(); same && *same == bytes) return same;
  }
  auto first = std::make_shared<const std::string>(std::move(bytes));
  being_sent_.push_back(first);
  return first;
}

}  // namespace troupe::net
