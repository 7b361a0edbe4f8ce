# Each C file here is a benchmark of its own: speed.c becomes bench_speed.
file(GLOB benchmarks CONFIGURE_DEPENDS *.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
get_property(layers GLOBAL PROPERTY WAVESTEP_LAYERS)
foreach(source ${benchmarks})
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} ${source} ${support})
    target_link_libraries(bench_${name} PRIVATE ${layers})
    target_compile_definitions(bench_${name} PRIVATE
        SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
    add_dependencies(bench_${name} wavestep)
endforeach()
