# The Python and R packages, installed as their users would. A test that lacks a tool reports a skip.
if(SIGWEAVE_PYTHON)
  add_test(NAME packages.keywords COMMAND
    ${SIGWEAVE_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/keywords.py --check $<TARGET_FILE:sigweave>)
endif()

foreach(name python r)
  add_test(NAME packages.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:sigweave> ${SIGWEAVE_PYTHON})
  set_tests_properties(packages.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
