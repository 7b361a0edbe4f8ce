# Lists the names in SPIR-V's own header, so that a refusal can say what it refuses.
find_file(SPIRV_HEADER spirv/unified1/spirv.h REQUIRED)
set(rows "")
foreach(kind Op BuiltIn ExecutionModel)
    file(STRINGS ${SPIRV_HEADER} lines REGEX "^ +Spv${kind}[A-Za-z0-9]+ = [0-9]+,")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^ +Spv${kind}([A-Za-z0-9]+) = ([0-9]+),.*"
               "{NAME_OF_${kind}, \\2, \"\\1\"},\n" row "${line}")
        string(APPEND rows "${row}")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/spirv_names.inc CONTENT "${rows}")
