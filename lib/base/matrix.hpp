#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sigweave {

/// A row-major table for passing numbers between folders. Linear algebra maps it into Eigen.
template <class T>
class Array2 {
 public:
  Array2() = default;
  Array2(std::size_t rows, std::size_t columns, const T& value = T{})
      : rows_(rows), columns_(columns), values_(rows * columns, value) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }

  T& operator()(std::size_t r, std::size_t c) { return values_[r * columns_ + c]; }
  const T& operator()(std::size_t r, std::size_t c) const { return values_[r * columns_ + c]; }

  std::span<T> row(std::size_t r) { return flat().subspan(r * columns_, columns_); }
  std::span<const T> row(std::size_t r) const { return flat().subspan(r * columns_, columns_); }

  std::vector<T> column(std::size_t c) const {
    std::vector<T> values(rows_);
    for (std::size_t r = 0; r < rows_; ++r) values[r] = (*this)(r, c);
    return values;
  }

  std::span<T> flat() { return values_; }
  std::span<const T> flat() const { return values_; }

  bool operator==(const Array2&) const = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<T> values_;
};

using Matrix = Array2<double>;

}  // namespace sigweave
