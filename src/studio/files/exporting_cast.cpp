#include "studio/files/exporting_cast.hpp"

#include "formats/table/file_names.hpp"

namespace troupe::studio {

Result<ExportOptions> StageCast::options_for(std::string_view format, const Score& score,
                                             const std::string& source, Report& report) {
  const Actor& actor = casting_.actor();
  const std::optional<FormatInfo> came_from = format_by_name(source);
  ExportCast::Request request{.format = format,
                              .score = score,
                              .score_format = came_from ? came_from->name : "troupe",
                              .files = shelf_,
                              .load = [&](const std::string& name) { return load(name, report); }};
  if (actor.source == source) {
    request.own = source;
  } else if (format == "gltf") {
    request.named = std::holds_alternative<Gltf>(actor.model) ? actor.source : "head";
  } else if (format == "vrma" && !is_stock_character(actor.source)) {
    request.named = actor.source;
  }
  return cast_.choose(request, report).map([&] {
    return cast_.completed(
        {.sequence_lengths = assets_.sequence_lengths(), .performer = {.spontaneous = request.own.empty()}});
  });
}

Result<const Actor*> StageCast::load(const std::string& source, Report& report) {
  const Actor& actor = casting_.actor();
  if (source == actor.source || source == casting_.model_source()) return &actor;
  return load_actor(shelf_, source, {}, report).map([&](Actor&& loaded) -> const Actor* {
    return &stand_in_.emplace(std::move(loaded));
  });
}

}  // namespace troupe::studio
