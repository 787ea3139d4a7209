# The target axfp_check_layers fails on an include that points the wrong way in AXFP_LAYERS.
set(layer_patterns)
foreach(layer model ${AXFP_LAYERS})
  foreach(ending cpp hpp cu cuh inc)
    list(APPEND layer_patterns ${PROJECT_SOURCE_DIR}/${layer}/*.${ending})
  endforeach()
endforeach()
file(GLOB_RECURSE layer_files CONFIGURE_DEPENDS ${layer_patterns})

add_custom_command(OUTPUT layers.checked VERBATIM COMMENT "Checking the direction of includes"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DLAYERS=model;${AXFP_LAYERS}"
    -P ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${layer_files} ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake)
add_custom_target(axfp_check_layers DEPENDS layers.checked)
