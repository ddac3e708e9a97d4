# The program as sites run it. A test that lacks its tools or rights reports a skip.
foreach(name install overlap pbs slurm two_hosts)
  add_test(NAME sites.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:sigweave>)
  set_tests_properties(sites.${name} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
endforeach()
set_tests_properties(sites.overlap sites.slurm PROPERTIES LABELS slow TIMEOUT 1800)

foreach(name arm mpich parallel_hdf5)
  add_test(NAME sites.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/other_build.sh $<TARGET_FILE:sigweave> ${name})
  set_tests_properties(sites.${name} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2 LABELS slow
    TIMEOUT 3600 ENVIRONMENT "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
endforeach()

# Here too so that the linter knows how it compiles.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/consumer.cpp)
target_link_libraries(consumer PRIVATE sigweave::store)
