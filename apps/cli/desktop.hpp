#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>

// What the commands that serve pages need of the user's machine.

namespace troupe::cli {

/// The first of these that exists, each being relative to the folder that holds this program.
std::optional<std::filesystem::path> near_program(std::initializer_list<const char*> candidates);

/// Both are as the XDG Base Directory Specification has them, and empty if the user has no home.
std::filesystem::path state_folder();
std::filesystem::path data_folder();

/// Does not wait. Other users can read a program's arguments, so a URL that holds a secret goes by way of
/// `door`, a page that is written where they cannot read it.
void open_in_browser(const std::string& url, const std::optional<std::filesystem::path>& door = {});

}  // namespace troupe::cli
