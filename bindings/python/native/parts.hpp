#pragma once

#include "crossing.hpp"

namespace troupe::python {

/// Listing them, and playing on them.
void define_devices(py::module_& module);

/// Lip sync, performing a voice, and the performer.
void define_voices(py::module_& module);

}  // namespace troupe::python
