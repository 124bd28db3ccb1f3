#pragma once

#include <string>

namespace troupe::midi {

/// Both numbers are from 0 to 127.
std::string program_name(int program);
std::string drum_name(int key);

}  // namespace troupe::midi
