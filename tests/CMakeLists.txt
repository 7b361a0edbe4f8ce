pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(kissfft REQUIRED IMPORTED_TARGET kissfft-float)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.c support/*.c)
get_property(layers GLOBAL PROPERTY WAVESTEP_LAYERS)

add_executable(wavestep_tests ${sources})
target_link_libraries(wavestep_tests PRIVATE ${layers} PkgConfig::criterion PkgConfig::kissfft)
target_compile_definitions(wavestep_tests PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
# Optimising the tests' own code would only slow the build.
target_compile_options(wavestep_tests PRIVATE -O0)
if(TARGET wavestep)
    add_dependencies(wavestep_tests wavestep)
endif()
add_test(NAME wavestep_tests COMMAND wavestep_tests)
add_subdirectory(fuzz)
