file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sigweave ${sources})
sigweave_unite(sigweave)
target_include_directories(sigweave PRIVATE .)
target_link_libraries(sigweave PRIVATE sigweave::workflows Boost::program_options
  nlohmann_json::nlohmann_json)
target_compile_options(sigweave PRIVATE -O1)  # the work is in the libraries
