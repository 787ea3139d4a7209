# Reads the list of units in design/unit_kind.hpp into AXFP_PLAIN_UNITS and AXFP_TUNED_UNITS.
set(unit_list ${PROJECT_SOURCE_DIR}/design/unit_kind.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${unit_list})
file(READ ${unit_list} unit_list_text)
foreach(kind PLAIN TUNED)
  string(REGEX MATCHALL "${kind}\\([a-z0-9_]+\\)" rows "${unit_list_text}")
  list(TRANSFORM rows REPLACE "${kind}\\((.*)\\)" "\\1" OUTPUT_VARIABLE AXFP_${kind}_UNITS)
endforeach()
