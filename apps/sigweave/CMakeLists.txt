file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sigweave ${sources})
sigweave_unite(sigweave)
target_include_directories(sigweave PRIVATE .)
target_link_libraries(sigweave PRIVATE sigweave::workflows Boost::program_options
  nlohmann_json::nlohmann_json)
target_compile_options(sigweave PRIVATE -O1)  # the work is in the libraries

# GCC 16 is often newer than the system's C++ library, on which an installed program must not depend.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ SIGWEAVE_HAS_STATIC_RUNTIME)
target_link_options(sigweave PRIVATE $<$<BOOL:${SIGWEAVE_HAS_STATIC_RUNTIME}>:-static-libstdc++>)
