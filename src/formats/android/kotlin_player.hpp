#pragma once

#include <string_view>

namespace troupe::android {

/// player.kt, with which every Kotlin export begins.
std::string_view kotlin_player();

}  // namespace troupe::android
