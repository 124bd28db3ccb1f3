#pragma once

#include <string_view>

namespace troupe::android {

/// player.kt, the class that every Kotlin export ends with. It is nested, so that exports can share a
/// package.
std::string_view kotlin_player();

}  // namespace troupe::android
