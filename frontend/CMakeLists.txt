add_layer(frontend USES isa PACKAGES yaml-0.1 libpng)
include(spirv/names.cmake)
