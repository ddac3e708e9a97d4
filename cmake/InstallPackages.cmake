# Run by `cmake --install`, when the prefix is known. Installs the Python and R packages for the
# python3 and the R on the PATH, if there are any.
set(apps ${CMAKE_CURRENT_LIST_DIR}/../apps)
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)

find_program(python python3)
if(python)
  # A folder that Python searches under this prefix, or else the standard one.
  execute_process(COMMAND ${python} -c [[
import site, sys
lib = sys.argv[1] + "/lib/"
standard = lib + "python%d.%d/site-packages" % sys.version_info[:2]
print(next((folder for folder in site.getsitepackages() if folder.startswith(lib)), standard), end="")
]] "${prefix}" OUTPUT_VARIABLE site COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL ${apps}/python/sigweave DESTINATION "${site}" PATTERN __pycache__ EXCLUDE)
endif()

find_program(r R)
if(r)
  set(library "$ENV{DESTDIR}${prefix}/lib/R/site-library")
  file(MAKE_DIRECTORY "${library}")
  message(STATUS "Installing: ${library}/sigweave")
  execute_process(COMMAND ${r} CMD INSTALL ${apps}/R --library=. WORKING_DIRECTORY "${library}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(failed)
    message(STATUS "The R package is left out:\n${said}")
  endif()
endif()
