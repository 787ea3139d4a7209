# The target axfp_check_rooms fails on an include that points the wrong way in AXFP_ROOMS.
set(room_patterns)
foreach(room model ${AXFP_ROOMS})
  foreach(ending cpp hpp cu cuh inc)
    list(APPEND room_patterns ${PROJECT_SOURCE_DIR}/${room}/*.${ending})
  endforeach()
endforeach()
file(GLOB_RECURSE room_files CONFIGURE_DEPENDS ${room_patterns})

add_custom_command(OUTPUT rooms.checked VERBATIM COMMENT "Checking the direction of includes"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DROOMS=model;${AXFP_ROOMS}"
    -P ${CMAKE_CURRENT_LIST_DIR}/CheckRooms.cmake
  COMMAND ${CMAKE_COMMAND} -E touch rooms.checked
  DEPENDS ${room_files} ${CMAKE_CURRENT_LIST_DIR}/CheckRooms.cmake)
add_custom_target(axfp_check_rooms DEPENDS rooms.checked)
