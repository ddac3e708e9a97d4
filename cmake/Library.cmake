# sigweave_unite(<target>) compiles each of its folders as one unit, in a third of the time, as the
# standard library is then parsed and instantiated once. Local names must differ within a folder.
# Highway's kernels include themselves by name, so they stay apart.
function(sigweave_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIGWEAVE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target")
    if(NOT is_kernel)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# sigweave_library(<folder> [PUBLIC <target>...] [PRIVATE <target>...]) builds every source under
# lib/<folder> as sigweave::<folder>.
function(sigweave_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/${name}/*.cpp)
  add_library(sigweave_${name} STATIC ${sources})
  sigweave_unite(sigweave_${name})
  add_library(sigweave::${name} ALIAS sigweave_${name})
  target_include_directories(sigweave_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sigweave>)
  target_compile_features(sigweave_${name} PUBLIC cxx_std_23)
  target_link_libraries(sigweave_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  set_target_properties(sigweave_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS sigweave_${name} EXPORT sigweave COMPONENT dev)
endfunction()
