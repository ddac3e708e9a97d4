find_package(Catch2 REQUIRED)

add_library(sigweave_test_support STATIC support/program.cpp support/reference.cpp)
target_include_directories(sigweave_test_support PUBLIC .)
target_link_libraries(sigweave_test_support PUBLIC Catch2::Catch2WithMain)
# A Catch2 from conda-forge needs the newer C++ library that lies beside it.
target_link_directories(sigweave_test_support PUBLIC $<TARGET_FILE_DIR:Catch2::Catch2WithMain>)
target_compile_options(sigweave_test_support PUBLIC -Og)  # the work is in the libraries
target_compile_definitions(sigweave_test_support PRIVATE
  SIGWEAVE_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sigweave" SIGWEAVE_MPIEXEC="${MPIEXEC_EXECUTABLE}")

# sigweave_tests(<folder> <target>...) builds tests/<folder>/*.cpp as one program and registers its
# cases as two tests: <folder>, and <folder>.reference for the cases tagged [reference].
function(sigweave_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  sigweave_unite(test_${folder})
  target_link_libraries(test_${folder} PRIVATE sigweave_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder} "~[reference]")
  # Tests run side by side, where a thread that spins takes its partner's core.
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} tagged REGEX "\\[reference\\]")
    if(tagged)
      add_test(NAME ${folder}.reference COMMAND test_${folder} "[reference]")
      set_tests_properties(${folder}.reference PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "SIGWEAVE_REFERENCE_DIR=${SIGWEAVE_REFERENCE_DIR}")
      break()
    endif()
  endforeach()
endfunction()

sigweave_tests(base sigweave::base)
sigweave_tests(data sigweave::data nlohmann_json::nlohmann_json)
sigweave_tests(information sigweave::information)
sigweave_tests(optimize sigweave::optimize OpenMP::OpenMP_CXX)
sigweave_tests(smooth sigweave::smooth)
sigweave_tests(evaluate sigweave::evaluate)
sigweave_tests(simulate sigweave::simulate)
sigweave_tests(ode sigweave::ode sigweave::data nlohmann_json::nlohmann_json)
sigweave_tests(seldom sigweave::seldom sigweave::simulate)
sigweave_tests(store sigweave::store)
set_property(SOURCE store/damage_test.cpp PROPERTY COMPILE_DEFINITIONS
  SIGWEAVE_OLD_RESULT="${CMAKE_CURRENT_SOURCE_DIR}/store/release-0.2.0.h5.gz")

add_executable(cluster_probe cluster/probe/probe.cpp)
target_link_libraries(cluster_probe PRIVATE sigweave::cluster OpenMP::OpenMP_CXX)
sigweave_tests(cluster)
target_compile_definitions(test_cluster PRIVATE SIGWEAVE_PROBE="$<TARGET_FILE:cluster_probe>")
add_dependencies(test_cluster cluster_probe)

sigweave_tests(commands sigweave::workflows nlohmann_json::nlohmann_json)
add_dependencies(test_commands sigweave)
add_subdirectory(outputs)
target_compile_definitions(test_commands PRIVATE SIGWEAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_subdirectory(packages)
add_subdirectory(sites)
sigweave_tests(pbtn sigweave::pbtn sigweave::simulate sigweave::evaluate)

# fuzz/run.sh builds the fuzzer; this tells the linter how it compiles.
add_library(readers_fuzzer OBJECT EXCLUDE_FROM_ALL fuzz/readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer PRIVATE sigweave::data)
