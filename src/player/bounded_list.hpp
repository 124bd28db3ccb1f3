#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>

namespace troupe {

/// A list on the stack, for a tick that must not allocate. Unused room costs nothing to set up.
template <class T, std::size_t Capacity>
class BoundedList {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  BoundedList() {}  // NOLINT(modernize-use-equals-default): a default would not compile with the union.

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Capacity; }

  /// The list must not be full.
  void push_back(const T& value) { new (&items_[size_++]) T(value); }

  /// The list must not be empty.
  T pop_back() { return items_[--size_]; }

  void drop_front(std::size_t count) {
    std::move(begin() + count, end(), begin());
    size_ -= count;
  }

  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  T& operator[](std::size_t index) { return items_[index]; }

 private:
  std::size_t size_ = 0;
  union {
    T items_[Capacity];  // NOLINT(modernize-avoid-c-arrays)
  };
};

}  // namespace troupe
