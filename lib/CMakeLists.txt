# One target a folder. A folder includes only what it links, and links only folders above it.
sigweave_library(base PUBLIC fmt::fmt Boost::headers external::random123
  PRIVATE Eigen3::Eigen)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS
  SIGWEAVE_VERSION="${PROJECT_VERSION}")

sigweave_library(cluster PUBLIC sigweave::base PRIVATE MPI::MPI_CXX OpenMP::OpenMP_CXX)

sigweave_library(data PUBLIC sigweave::base PRIVATE Boost::headers external::utf8proc)

sigweave_library(information PUBLIC sigweave::data)

sigweave_library(optimize PUBLIC sigweave::base PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)

sigweave_library(smooth PUBLIC sigweave::base PRIVATE sigweave::optimize Eigen3::Eigen OpenMP::OpenMP_CXX)

sigweave_library(evaluate PUBLIC sigweave::data PRIVATE Eigen3::Eigen)

# The kernels keep vectors in structs, which SVE's have no size for.
set(unused_simd HWY_SSSE3)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(unused_simd "(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

sigweave_library(ode PUBLIC sigweave::base Boost::headers hwy::hwy
  PRIVATE external::sundials OpenMP::OpenMP_CXX)
target_compile_definitions(sigweave_ode PUBLIC HWY_DISABLED_TARGETS=${unused_simd})

sigweave_library(simulate PUBLIC sigweave::data sigweave::ode)

sigweave_library(seldom PUBLIC sigweave::data sigweave::ode sigweave::smooth sigweave::evaluate
  PRIVATE sigweave::information sigweave::optimize Eigen3::Eigen OpenMP::OpenMP_CXX)

sigweave_library(pbtn PUBLIC sigweave::data
  PRIVATE sigweave::evaluate Eigen3::Eigen hwy::hwy OpenMP::OpenMP_CXX)
target_compile_definitions(sigweave_pbtn PRIVATE HWY_DISABLED_TARGETS=${unused_simd})

sigweave_library(store PUBLIC sigweave::data sigweave::seldom sigweave::pbtn
  PRIVATE HDF5::HDF5 ZLIB::ZLIB)

sigweave_library(exports PUBLIC sigweave::seldom)

sigweave_library(report PUBLIC sigweave::evaluate sigweave::pbtn sigweave::seldom)
# The page's style sheet and script become string constants.
file(READ report/page.css page_style)
file(READ report/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.css report/page.js)
configure_file(report/page_assets.hpp.in report/page_assets.hpp @ONLY)
target_include_directories(sigweave_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report)

# The workflows join all the folders above.
get_directory_property(folders BUILDSYSTEM_TARGETS)
sigweave_library(workflows PUBLIC ${folders} PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
