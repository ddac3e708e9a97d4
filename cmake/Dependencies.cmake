# Every library comes from the system: nothing is vendored or downloaded.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
if(HDF5_VERSION VERSION_GREATER_EQUAL 1.12 AND HDF5_VERSION VERSION_LESS 1.12.1)
  message(FATAL_ERROR "HDF5 1.12.0 lacks H5Pset_file_locking: use 1.10.7, 1.12.1 or later")
endif()
# The parallel build's header includes mpi.h, and not every HDF5's CMake package says which it is.
target_link_libraries(HDF5::HDF5 INTERFACE MPI::MPI_CXX)
find_package(ZLIB REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(Eigen3 REQUIRED NO_MODULE)
# Eigen's own threads would order a product's sums by their number.
target_compile_definitions(Eigen3::Eigen INTERFACE EIGEN_DONT_PARALLELIZE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

# sigweave_find(<name> HEADER <file> [LIBRARIES <name>...]) defines the target external::<name>
# for a library that ships no usable CMake package.
function(sigweave_find name)
  if(TARGET external::${name})
    return()
  endif()
  cmake_parse_arguments(ARG "" HEADER LIBRARIES ${ARGN})
  find_path(${name}_INCLUDE_DIR ${ARG_HEADER} REQUIRED)
  add_library(external::${name} INTERFACE IMPORTED)
  target_include_directories(external::${name} INTERFACE ${${name}_INCLUDE_DIR})
  foreach(library IN LISTS ARG_LIBRARIES)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(external::${name} INTERFACE ${${library}_LIBRARY})
  endforeach()
endfunction()

sigweave_find(random123 HEADER Random123/philox.h)
sigweave_find(utf8proc HEADER utf8proc.h LIBRARIES utf8proc)
sigweave_find(sundials HEADER cvode/cvode.h LIBRARIES sundials_cvode sundials_nvecopenmp)
# SUNDIALS 7 moved what its libraries share into one more. Built for MPI, it includes mpi.h.
if(EXISTS ${sundials_INCLUDE_DIR}/sundials/sundials_core.h)
  find_library(sundials_core_LIBRARY sundials_core REQUIRED)
  target_link_libraries(external::sundials INTERFACE ${sundials_core_LIBRARY} MPI::MPI_CXX)
endif()
