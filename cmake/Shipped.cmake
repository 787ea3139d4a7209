# Files that the program looks for beside itself: see Context::find_shipped in support/context.hpp.
file(GLOB shipped_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} luts/tables/* plans/*)
foreach(file ${shipped_files})
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/axfp/${file} COPYONLY)
endforeach()

add_custom_target(axfp_shipped)

# A plug-in keeps a library that few runs need out of the program.
function(axfp_plugin target)
  add_library(${target} MODULE ${ARGN})
  axfp_configure(${target})
  set_target_properties(${target} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/axfp)
  add_dependencies(axfp_shipped ${target})
endfunction()
