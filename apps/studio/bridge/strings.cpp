#include <string>

// Debian's Emscripten ships its C++ library unoptimised. The linker takes these in place of that library's
// own, and a score is then written four times as fast.
template class std::basic_string<char>;
