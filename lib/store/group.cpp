#include "store/group.hpp"

#include <hdf5.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <functional>
#include <numeric>
#include <system_error>
#include <type_traits>
#include <utility>

#include "base/error.hpp"
#include "data/text.hpp"

namespace sigweave::store {
namespace {

namespace fs = std::filesystem;
using Extent = std::vector<hsize_t>;

/// Owns an HDF5 identifier of any kind. A negative one stands for a failed call.
class Id {
 public:
  explicit Id(hid_t id) : id_(id) {}
  Id(Id&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  ~Id() {
    if (id_ >= 0) H5Idec_ref(id_);
  }
  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

template <class T>
constexpr bool is_text = std::is_same_v<T, std::string>;

template <class T>
Id type_of() {
  if constexpr (is_text<T>) {
    Id type(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
  } else if constexpr (std::is_floating_point_v<T>) {
    return Id(H5Tcopy(sizeof(T) == 8 ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT));
  } else {
    Id type(H5Tcopy(sizeof(T) == 8   ? H5T_NATIVE_INT64
                    : sizeof(T) == 4 ? H5T_NATIVE_INT32
                                     : H5T_NATIVE_INT8));
    H5Tset_sign(type, std::is_signed_v<T> ? H5T_SGN_2 : H5T_SGN_NONE);
    return type;
  }
}

/// Calls `write` with the values as HDF5 wants them: numbers in place, strings as C pointers.
template <class T, class Write>
herr_t write_values(std::span<const T> values, Write write) {
  if constexpr (is_text<T>) {
    std::vector<const char*> pointers;
    for (const std::string& text : values) pointers.push_back(text.c_str());
    return write(pointers.data());
  } else {
    return write(values.data());
  }
}

template <class T, class Read>
herr_t read_values(std::span<T> values, Read read) {
  if constexpr (is_text<T>) {
    std::vector<char*> pointers(values.size());
    const herr_t status = read(pointers.data());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (status >= 0 && pointers[i] != nullptr) values[i] = data::composed(pointers[i]);
      if (status >= 0) H5free_memory(pointers[i]);
    }
    return status;
  } else {
    return read(values.data());
  }
}

std::size_t row_size(const Extent& extent) {
  return std::reduce(extent.begin() + 1, extent.end(), hsize_t{1}, std::multiplies());
}

Id space_of(const Extent& extent, const hsize_t* limits = nullptr) {
  return Id(H5Screate_simple(static_cast<int>(extent.size()), extent.data(), limits));
}

Extent extent_of(hid_t array) {
  const Id space(H5Dget_space(array));
  Extent extent(std::max(H5Sget_simple_extent_ndims(space), 0));
  H5Sget_simple_extent_dims(space, extent.data(), nullptr);
  return extent;
}

/// The part of an array that starts at row `first` and has the extent `block`.
Id rows_of(hid_t array, hsize_t first, const Extent& block) {
  Id space(H5Dget_space(array));
  Extent start(block.size());
  start[0] = first;
  H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, block.data(), nullptr);
  return space;
}

/// Without time stamps, equal results are equal files.
Id timeless(hid_t property_class) {
  Id properties(H5Pcreate(property_class));
  H5Pset_obj_track_times(properties, false);
  return properties;
}

/// An empty array that can grow. Its chunks have checksums and suit blocks like the first.
template <class T>
Id create_array(hid_t group, const std::string& name, const Extent& block) {
  constexpr hsize_t chunk_values = 1 << 14;
  Extent chunk = block;
  for (hsize_t& length : chunk) length = std::max<hsize_t>(length, 1);
  chunk[0] = std::max<hsize_t>(
      std::min(std::max<hsize_t>(chunk[0], 16), chunk_values / row_size(chunk)), 1);
  const Id layout = timeless(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, static_cast<int>(chunk.size()), chunk.data());
  if (!is_text<T>) H5Pset_fletcher32(layout);
  Extent empty = block;
  empty[0] = 0;
  const Extent limits(block.size(), H5S_UNLIMITED);
  return Id(H5Dcreate2(group, name.c_str(), type_of<T>(), space_of(empty, limits.data()),
                       H5P_DEFAULT, layout, H5P_DEFAULT));
}

/// HDF5's own locks fail on some shared file systems, and a published file never changes.
Id file_access() {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // failures become exceptions, not printed stacks
  Id access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(access, false, true);
  H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);  // the first with checksums
  return access;
}

}  // namespace

struct Group::State {
  Id id;
  std::string file;

  /// Passes on what a writing call returned, unless it failed.
  template <class Result>
  Result written(Result result) const {
    if (result >= 0) return result;
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot write " + file);
  }

  Group child(Id child_id) const {
    return Group(std::make_shared<const State>(State{std::move(child_id), file}));
  }
};

Group::Group(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Group Group::create_file(const fs::path& path, const fs::path& shown_as) {
  const State owner{Id(H5I_INVALID_HID), shown_as};
  const Id access = file_access();
  return owner.child(
      owner.written(Id(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(H5P_FILE_CREATE), access))));
}

Group Group::open_file(const fs::path& path) {
  if (!std::ifstream(path)) {
    throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  }
  const Id access = file_access();
  if (!fs::is_regular_file(path) || H5Fis_hdf5(path.c_str()) <= 0) {
    throw InputError("{} is not a sigweave result: it is not an HDF5 file", path.string());
  }
  Id file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  if (file < 0) throw InputError("{} is a truncated or damaged HDF5 file", path.string());
  return Group(std::make_shared<const State>(State{std::move(file), path}));
}

void Group::flush() const { state_->written(H5Fflush(state_->id, H5F_SCOPE_GLOBAL)); }

Group Group::create(const std::string& name) const {
  return state_->child(state_->written(Id(
      H5Gcreate2(state_->id, name.c_str(), H5P_DEFAULT, timeless(H5P_GROUP_CREATE), H5P_DEFAULT))));
}

Group Group::open(const std::string& name) const {
  Id group(H5Gopen2(state_->id, name.c_str(), H5P_DEFAULT));
  expect(group >= 0, name);
  return state_->child(std::move(group));
}

bool Group::has(const std::string& name) const {
  return H5Lexists(state_->id, name.c_str(), H5P_DEFAULT) > 0;
}

bool Group::has_attribute(const std::string& name) const {
  return H5Aexists(state_->id, name.c_str()) > 0;
}

void Group::expect(bool holds, const std::string& name) const {
  if (!holds) throw InputError("{} is damaged: '{}' is missing or corrupt", state_->file, name);
}

template <class T>
void Group::append(const std::string& name, std::span<const T> values, std::size_t rows,
                   const Shape& row) const {
  Extent block{rows};
  for (const std::size_t length : row) block.push_back(length);
  if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
    const std::string parent = name.substr(0, slash);
    const Group group = has(parent) ? open(parent) : create(parent);
    return group.append(name.substr(parent.size() + 1), values, rows, row);
  }
  const Id array = state_->written(has(name) ? Id(H5Dopen2(state_->id, name.c_str(), H5P_DEFAULT))
                                             : create_array<T>(state_->id, name, block));
  Extent extent = extent_of(array);
  if (values.size() != rows * row_size(block) || row_size(extent) != row_size(block)) {
    throw std::logic_error("the rows do not fit the array " + name);
  }
  const hsize_t first = std::exchange(extent[0], extent[0] + rows);
  state_->written(H5Dset_extent(array, extent.data()));
  if (values.empty()) return;
  state_->written(write_values(values, [&](const void* buffer) {
    return H5Dwrite(array, type_of<T>(), space_of(block), rows_of(array, first, block), H5P_DEFAULT,
                    buffer);
  }));
  state_->written(H5Dflush(array));  // closing would write too, but could not report a full disk
}

Shape Group::shape(const std::string& name) const {
  const Extent extent = extent_of(Id(H5Dopen2(state_->id, name.c_str(), H5P_DEFAULT)));
  expect(!extent.empty(), name);
  return {extent.begin(), extent.end()};
}

template <class T>
std::vector<T> Group::read(const std::string& name, std::size_t first, std::size_t rows) const {
  const Id array(H5Dopen2(state_->id, name.c_str(), H5P_DEFAULT));
  Extent block = extent_of(array);
  expect(!block.empty() && first <= block[0] && rows <= block[0] - first, name);
  block[0] = rows;
  std::vector<T> values(rows * row_size(block));
  const auto fill = [&](void* buffer) {
    return H5Dread(array, type_of<T>(), space_of(block), rows_of(array, first, block), H5P_DEFAULT,
                   buffer);
  };
  expect(values.empty() || read_values<T>(values, fill) >= 0, name);
  return values;
}

template <class T>
Array2<T> Group::read_table(const std::string& name) const {
  const Shape whole = shape(name);
  Array2<T> table(whole[0], row_size({whole.begin(), whole.end()}));
  std::ranges::move(read<T>(name), table.flat().begin());
  return table;
}

template <class T>
void Group::set(const std::string& name, const T& value) const {
  const Id type = type_of<T>();
  const Id attribute = state_->written(Id(H5Acreate2(
      state_->id, name.c_str(), type, Id(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT)));
  state_->written(write_values<T>(
      {&value, 1}, [&](const void* buffer) { return H5Awrite(attribute, type, buffer); }));
}

template <class T>
T Group::get(const std::string& name) const {
  const Id attribute(H5Aopen(state_->id, name.c_str(), H5P_DEFAULT));
  expect(H5Sget_simple_extent_npoints(Id(H5Aget_space(attribute))) == 1, name);
  T value{};
  const auto fill = [&](void* buffer) { return H5Aread(attribute, type_of<T>(), buffer); };
  expect(read_values<T>({&value, 1}, fill) >= 0, name);
  return value;
}

std::string hdf5_version() {
  unsigned major = 0, minor = 0, release = 0;
  H5get_libversion(&major, &minor, &release);
  return fmt::format("{}.{}.{}", major, minor, release);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define SIGWEAVE_ELEMENT(T)                                                                      \
  template void Group::append(const std::string&, std::span<const T>, std::size_t, const Shape&) \
      const;                                                                                     \
  template std::vector<T> Group::read(const std::string&, std::size_t, std::size_t) const;       \
  template Array2<T> Group::read_table(const std::string&) const;                                \
  template void Group::set(const std::string&, const T&) const;                                  \
  template T Group::get(const std::string&) const
// NOLINTEND(bugprone-macro-parentheses)

SIGWEAVE_ELEMENT(double);
SIGWEAVE_ELEMENT(float);
SIGWEAVE_ELEMENT(std::int8_t);
SIGWEAVE_ELEMENT(std::uint8_t);
SIGWEAVE_ELEMENT(std::int32_t);
SIGWEAVE_ELEMENT(std::uint32_t);
SIGWEAVE_ELEMENT(std::int64_t);
SIGWEAVE_ELEMENT(std::uint64_t);
SIGWEAVE_ELEMENT(std::string);

}  // namespace sigweave::store
