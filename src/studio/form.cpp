#include "studio/form.hpp"

namespace troupe::studio {

Json::Array easing_names() {
  Json::Array names;
  for (int shape = 0; shape < static_cast<int>(Easing::Shape::bezier); ++shape) {
    for (const Easing::End end : {Easing::End::in, Easing::End::out, Easing::End::in_out}) {
      Json name = name_of({static_cast<Easing::Shape>(shape), end});
      if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
  }
  return names;
}

Json::Object* find_field(Json::Array& fields, std::string_view name) {
  for (Json& field : fields) {
    if (*field.find("name") == Json(name)) return field.object();
  }
  return nullptr;
}

}  // namespace troupe::studio
