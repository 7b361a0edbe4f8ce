# A libFuzzer target for each parser; scripts/fuzz builds and runs them. Other builds only compile
# them, so that they keep up with the code.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
if(NOT WAVESTEP_SANITIZE MATCHES "fuzzer")
    add_library(wavestep_fuzzers OBJECT harness.c ${targets})
    target_link_libraries(wavestep_fuzzers PRIVATE wavestep_cli)
    return()
endif()
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source} harness.c)
    target_link_libraries(${name} PRIVATE wavestep_cli)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
