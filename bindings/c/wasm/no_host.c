/* What Emscripten's libraries would ask of a host. With these, a module imports nothing. */

#include <emscripten/emscripten.h>
#include <wasi/api.h>

#pragma clang diagnostic ignored "-Wunused-parameter"

void emscripten_notify_memory_growth(size_t memory_index) {}

void __wasi_proc_exit(__wasi_exitcode_t code) {
  __builtin_trap();
}

__wasi_errno_t __wasi_fd_close(__wasi_fd_t file) {
  return __WASI_ERRNO_BADF;
}

__wasi_errno_t __wasi_fd_write(__wasi_fd_t file, const __wasi_ciovec_t* parts, size_t count,
                               __wasi_size_t* written) {
  return __WASI_ERRNO_BADF;
}

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t file, __wasi_filedelta_t offset, __wasi_whence_t whence,
                              __wasi_filesize_t* place) {
  return __WASI_ERRNO_BADF;
}

__wasi_errno_t __wasi_environ_sizes_get(__wasi_size_t* count, __wasi_size_t* bytes) {
  *count = *bytes = 0;
  return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wasi_environ_get(uint8_t** variables, uint8_t* bytes) {
  return __WASI_ERRNO_SUCCESS;
}
