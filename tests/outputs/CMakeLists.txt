# The reports, exports and examples, checked with other people's tools. A check that lacks its tool
# reports a skip.
find_program(SIGWEAVE_PYTHON python3 HINTS /usr/bin DOC "Python for the checks of outputs")
set(SIGWEAVE_MYOKIT_PYTHON ${SIGWEAVE_PYTHON} CACHE FILEPATH "A Python that has Myokit")
if(NOT SIGWEAVE_PYTHON)
  return()
endif()

foreach(check seldom poor doses given crowded pbtn panel reference)
  add_test(NAME outputs.report_${check}
    COMMAND ${SIGWEAVE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/reports.py ${check} $<TARGET_FILE:sigweave>)
  set_tests_properties(outputs.report_${check} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "SIGWEAVE_REFERENCE_DIR=${SIGWEAVE_REFERENCE_DIR}")
endforeach()

foreach(check sbml myokit petab python r)
  set(python ${SIGWEAVE_PYTHON})
  if(check STREQUAL myokit)
    set(python ${SIGWEAVE_MYOKIT_PYTHON})
  endif()
  add_test(NAME outputs.${check}
    COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${check} $<TARGET_FILE:sigweave>)
  set_tests_properties(outputs.${check} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "SIGWEAVE_REFERENCE_DIR=${SIGWEAVE_REFERENCE_DIR}")
endforeach()
