#pragma once

#include "schema/names.hpp"

namespace troupe::schema {

/// Checks the unit's annotations against their types, and gives each to its declaration in the bundle's form.
/// The fields of every unit must be resolved by now.
void annotate(Unit& unit, const Names& names, const Findings& findings);

/// A bundle's object that starts with its `sourceReference`.
Json::Object located(Place place);

}  // namespace troupe::schema
