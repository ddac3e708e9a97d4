#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/matrix.hpp"

namespace sigweave::store {

/// An array's length along each axis, the slowest first.
using Shape = std::vector<std::size_t>;

/// A group of an HDF5 file: named arrays, attributes and further groups. Use it from one thread.
///
/// Names are the program's own, and may hold slashes to nest; users' text goes into string arrays.
/// Elements are double, float, std::string, or a signed or unsigned integer of 8, 32 or 64 bits.
/// Numbers convert when read as another type, and text is read in the form NFC. A failed read
/// throws InputError, naming the file.
class Group {
 public:
  /// The root of a new file. Messages call the file `shown_as`.
  static Group create_file(const std::filesystem::path& path,
                           const std::filesystem::path& shown_as);
  /// The root of an existing file, for reading.
  static Group open_file(const std::filesystem::path& path);
  /// Writes out all that the library holds back.
  void flush() const;

  Group create(const std::string& name) const;
  Group open(const std::string& name) const;
  bool has(const std::string& name) const;

  /// Adds rows of shape `row` to an array, which the first call creates. Add many rows at a time.
  /// Later text may be no longer than the longest of the first call.
  template <class T>
  void append(const std::string& name, std::span<const T> values, std::size_t rows,
              const Shape& row) const;
  template <class T>
  void append(const std::string& name, const std::vector<T>& values) const {
    append<T>(name, values, values.size(), {});
  }
  template <class T>
  void append(const std::string& name, const Array2<T>& table) const {
    append<T>(name, table.flat(), table.rows(), {table.columns()});
  }

  Shape shape(const std::string& name) const;
  /// Rows `first` to `first + rows - 1`, flattened.
  template <class T>
  std::vector<T> read(const std::string& name, std::size_t first, std::size_t rows) const;
  /// The whole array, flattened.
  template <class T>
  std::vector<T> read(const std::string& name) const {
    return read<T>(name, 0, shape(name).front());
  }
  /// A row for each index of the first axis.
  template <class T>
  Array2<T> read_table(const std::string& name) const;

  /// An attribute is one element.
  template <class T>
  void set(const std::string& name, const T& value) const;
  template <class T>
  T get(const std::string& name) const;
  bool has_attribute(const std::string& name) const;

  /// For a reader's own checks: throws InputError, saying that the file is damaged, unless `holds`.
  void expect(bool holds, const std::string& name) const;

 private:
  struct State;
  explicit Group(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

/// Such as "1.10.8".
std::string hdf5_version();

}  // namespace sigweave::store
