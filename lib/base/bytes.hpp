#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/fields.hpp"
#include "base/matrix.hpp"

// Values as bytes, for messages between ranks and for the journal: numbers, enums, strings,
// vectors, arrays, optionals, pairs, tuples, Array2, and plain structs of these.

namespace sigweave {

using Bytes = std::vector<std::byte>;

namespace detail {

template <class T>
concept Flat = std::is_arithmetic_v<T> || std::is_enum_v<T> ||
               (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>);
template <class T>
concept Sequence = requires(T& value) { value.resize(0); };
template <class T>
concept FlatSequence =
    Sequence<T> && Flat<typename T::value_type> && requires(T& value) { value.data(); };

template <class T>
concept Struct = std::is_aggregate_v<T> && !requires { std::tuple_size<T>::value; };

}  // namespace detail

class ByteWriter {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (detail::Flat<T>) {
      append(&value, sizeof value);
    } else if constexpr (detail::FlatSequence<T>) {
      write(std::uint64_t{value.size()});
      append(value.data(), value.size() * sizeof(typename T::value_type));
    } else if constexpr (detail::Sequence<T>) {
      write(std::uint64_t{value.size()});
      for (const typename T::value_type& item : value) write(item);
    } else if constexpr (detail::Struct<T>) {
      write(fields_of(value));
    } else {
      std::apply([&](const auto&... part) { (write(part), ...); }, value);
    }
  }

  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <class T>
  void write(const Array2<T>& table) {
    write(std::pair(table.rows(), table.columns()));
    for (const T& item : table.flat()) write(item);
  }

  Bytes take() { return std::move(bytes_); }

 private:
  void append(const void* source, std::size_t size);

  Bytes bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  /// Reuses the memory that `value` holds.
  template <class T>
  void read(T& value) {
    if constexpr (detail::Flat<T>) {
      extract(&value, sizeof value);
    } else if constexpr (detail::FlatSequence<T>) {
      value.resize(read_count());
      extract(value.data(), value.size() * sizeof(typename T::value_type));
    } else if constexpr (detail::Sequence<T>) {
      value.resize(read_count());
      if constexpr (std::is_same_v<typename T::value_type, bool>) {
        for (auto&& bit : value) bit = read<bool>();
      } else {
        for (auto& item : value) read(item);
      }
    } else if constexpr (detail::Struct<T>) {
      auto fields = fields_of(value);
      read(fields);
    } else {
      std::apply([&](auto&... part) { (read(part), ...); }, value);
    }
  }

  template <class T>
  void read(std::optional<T>& value) {
    value = read<bool>() ? std::optional(read<T>()) : std::nullopt;
  }

  template <class T>
  void read(Array2<T>& table) {
    const auto [rows, columns] = read<std::pair<std::size_t, std::size_t>>();
    table = Array2<T>(rows, columns);
    for (T& item : table.flat()) read(item);
  }

  /// Reads a vector on to the end of another.
  template <detail::Flat T>
  void append_to(std::vector<T>& values) {
    const std::size_t earlier = values.size();
    values.resize(earlier + read_count());
    extract(values.data() + earlier, (values.size() - earlier) * sizeof(T));
  }

  template <class T>
  T read() {
    T value{};
    read(value);
    return value;
  }

 private:
  std::size_t read_count();
  void extract(void* target, std::size_t size);

  std::span<const std::byte> rest_;
};

template <class T>
Bytes to_bytes(const T& value) {
  ByteWriter writer;
  writer.write(value);
  return writer.take();
}

template <class T>
T from_bytes(std::span<const std::byte> bytes) {
  return ByteReader(bytes).read<T>();
}

}  // namespace sigweave
