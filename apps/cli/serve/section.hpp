#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fields.hpp"

namespace troupe::cli {

/// Reads one object of a world.json over values that hold their defaults. As with `JsonFields`, the first
/// fault is kept.
class Section {
 public:
  /// `what` names it in messages.
  Section(const Json& json, std::string what, std::optional<Diagnostic>& fault, Report& report)
      : what_(std::move(what)), fields_(json, what_, fault), fault_(fault), report_(report) {}
  Section(const Section&) = delete;
  Section& operator=(const Section&) = delete;
  /// Warns of the members that nothing asked for.
  ~Section();

  [[nodiscard]] Section inner(const Json& json, std::string what) const {
    return {json, std::move(what), fault_, report_};
  }

  /// Null if it is absent.
  const Json* take(std::string_view name);

  void read(std::string_view name, std::size_t& count, std::size_t least,
            std::size_t most = std::size_t{1} << 40);
  void read(std::string_view name, double& number, double least, double most);
  /// The member is in milliseconds, and at most an hour.
  void read(std::string_view name, Time& length, double least_ms);
  void read(std::string_view name, std::string& text);
  void read(std::string_view name, bool& flag);
  /// The items of a list of text. One alone needs no brackets.
  std::vector<const Json*> texts(std::string_view name);

  JsonFields& fields() { return fields_; }

 private:
  std::string what_;
  JsonFields fields_;
  std::optional<Diagnostic>& fault_;
  Report& report_;
  std::vector<std::string_view> known_;
};

}  // namespace troupe::cli
