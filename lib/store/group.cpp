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

/// Text of variable length lies in a heap that has no checksum, so text is padded to a fixed one.
Id text_type(std::size_t length) {
  Id type(H5Tcopy(H5T_C_S1));
  H5Tset_size(type, length);
  H5Tset_cset(type, H5T_CSET_UTF8);
  if (length != H5T_VARIABLE) H5Tset_strpad(type, H5T_STR_NULLPAD);
  return type;
}

/// The attribute that sigweave reads in place of a text attribute of variable length.
std::string checked_twin(const std::string& name) { return name + "_checked"; }

template <class T>
Id type_of(std::span<const T> values = {}) {
  if constexpr (is_text<T>) {
    std::size_t longest = 1;
    for (const std::string& text : values) longest = std::max(longest, text.size());
    return text_type(longest);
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

/// Calls `write` with a type in memory and the values in that type.
template <class T, class Write>
herr_t write_values(std::span<const T> values, Write write) {
  const Id type = type_of(values);
  if constexpr (is_text<T>) {
    const std::size_t length = H5Tget_size(type);
    std::string padded;
    for (const std::string& text : values) padded.append(text).append(length - text.size(), '\0');
    return write(type, padded.data());
  } else {
    return write(type, values.data());
  }
}

/// Calls `read` with a type in memory, suited to the `stored` one, and room for the values.
template <class T, class Read>
herr_t read_values(std::span<T> values, hid_t stored, Read read) {
  if constexpr (!is_text<T>) {
    return read(type_of<T>(), values.data());
  } else if (H5Tis_variable_str(stored) > 0) {  // format version 1
    std::vector<char*> pointers(values.size());
    const herr_t status = read(text_type(H5T_VARIABLE), static_cast<void*>(pointers.data()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (status >= 0 && pointers[i] != nullptr) values[i] = data::composed(pointers[i]);
      if (status >= 0) H5free_memory(pointers[i]);
    }
    return status;
  } else {
    const std::size_t length = H5Tget_size(stored);
    std::string padded(values.size() * length, '\0');
    const herr_t status = read(text_type(length), padded.data());
    for (std::size_t i = 0; status >= 0 && i < values.size(); ++i) {
      const std::string text = padded.substr(i * length, length);
      values[i] = data::composed(text.substr(0, text.find('\0')));
    }
    return status;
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

/// HDF5 gives zeros for a chunk that its index lacks, and format version 1 has no checksum there.
bool has_chunks(hid_t array, hsize_t first, const Extent& block) {
  const Id layout(H5Dget_create_plist(array));
  if (H5Pget_layout(layout) != H5D_CHUNKED) return true;
  Extent chunk(block.size()), start(block.size());
  if (H5Pget_chunk(layout, static_cast<int>(chunk.size()), chunk.data()) < 0) return false;
  for (start[0] = first - first % chunk[0]; start[0] < first + block[0]; start[0] += chunk[0]) {
    hsize_t bytes = 0;
    if (H5Dget_chunk_storage_size(array, start.data(), &bytes) < 0 || bytes == 0) return false;
  }
  return true;
}

/// Without time stamps, equal results are equal files.
Id timeless(hid_t property_class) {
  Id properties(H5Pcreate(property_class));
  H5Pset_obj_track_times(properties, false);
  return properties;
}

/// An empty array that can grow. Its chunks have checksums and suit blocks like the first.
Id create_array(hid_t group, const std::string& name, hid_t type, const Extent& block) {
  constexpr hsize_t chunk_values = 1 << 14;
  Extent chunk = block;
  for (hsize_t& length : chunk) length = std::max<hsize_t>(length, 1);
  chunk[0] = std::max<hsize_t>(
      std::min(std::max<hsize_t>(chunk[0], 16), chunk_values / row_size(chunk)), 1);
  const Id layout = timeless(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, static_cast<int>(chunk.size()), chunk.data());
  if (H5Tget_class(type) == H5T_STRING) H5Pset_deflate(layout, 1);  // for the padding
  H5Pset_fletcher32(layout);
  Extent empty = block;
  empty[0] = 0;
  const Extent limits(block.size(), H5S_UNLIMITED);
  return Id(H5Dcreate2(group, name.c_str(), type, space_of(empty, limits.data()), H5P_DEFAULT,
                       layout, H5P_DEFAULT));
}

/// HDF5's own locks fail on some shared file systems, and a published file never changes.
Id file_access() {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // failures become exceptions, not printed stacks
  Id access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(access, false, true);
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
  // The arrays get the first format in which the chunks' index has checksums. The file's head
  // stays in the one before, so that release 0.2.0 gets far enough to ask for a newer sigweave.
  H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110);
  // A cached chunk would be written when its array is closed, which cannot report a full disk.
  H5Pset_cache(access, 0, 0, 0, 1);
  Id file =
      owner.written(Id(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(H5P_FILE_CREATE), access)));
  owner.written(H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V110));
  return owner.child(std::move(file));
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
  const std::size_t slash = name.rfind('/');
  if (slash != std::string::npos && !has(name.substr(0, slash))) return false;
  const htri_t found = H5Lexists(state_->id, name.c_str(), H5P_DEFAULT);
  expect(found >= 0, name);
  return found > 0;
}

bool Group::has_attribute(const std::string& name) const {
  const htri_t found = H5Aexists(state_->id, name.c_str());
  expect(found >= 0, name);
  return found > 0;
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
  const Id type = type_of(values);
  const Id array = state_->written(has(name) ? Id(H5Dopen2(state_->id, name.c_str(), H5P_DEFAULT))
                                             : create_array(state_->id, name, type, block));
  Extent extent = extent_of(array);
  if (values.size() != rows * row_size(block) || row_size(extent) != row_size(block) ||
      (is_text<T> && H5Tget_size(type) > H5Tget_size(Id(H5Dget_type(array))))) {
    throw std::logic_error("the rows do not fit the array " + name);
  }
  const hsize_t first = std::exchange(extent[0], extent[0] + rows);
  state_->written(H5Dset_extent(array, extent.data()));
  if (values.empty()) return;
  state_->written(write_values(values, [&](hid_t in_memory, const void* buffer) {
    return H5Dwrite(array, in_memory, space_of(block), rows_of(array, first, block), H5P_DEFAULT,
                    buffer);
  }));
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
  const auto fill = [&](hid_t in_memory, void* buffer) {
    return H5Dread(array, in_memory, space_of(block), rows_of(array, first, block), H5P_DEFAULT,
                   buffer);
  };
  if (values.empty()) return values;
  expect(
      has_chunks(array, first, block) && read_values<T>(values, Id(H5Dget_type(array)), fill) >= 0,
      name);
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
  const auto write = [&](const std::string& key, hid_t type, const void* buffer) {
    const Id attribute = state_->written(Id(H5Acreate2(
        state_->id, key.c_str(), type, Id(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT)));
    return state_->written(H5Awrite(attribute, type, buffer));
  };
  if constexpr (is_text<T>) {
    // h5py gives only this form as a str, and earlier releases read no other.
    const char* text = value.c_str();
    write(name, text_type(H5T_VARIABLE), static_cast<const void*>(&text));
  }
  write_values<T>({&value, 1}, std::bind_front(write, is_text<T> ? checked_twin(name) : name));
}

template <class T>
T Group::get(const std::string& name) const {
  const bool has_twin = is_text<T> && has_attribute(checked_twin(name));
  const Id attribute(
      H5Aopen(state_->id, (has_twin ? checked_twin(name) : name).c_str(), H5P_DEFAULT));
  expect(H5Sget_simple_extent_npoints(Id(H5Aget_space(attribute))) == 1, name);
  T value{};
  const auto fill = [&](hid_t in_memory, void* buffer) {
    return H5Aread(attribute, in_memory, buffer);
  };
  expect(read_values<T>({&value, 1}, Id(H5Aget_type(attribute)), fill) >= 0, name);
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
