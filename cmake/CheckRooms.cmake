# cmake -DROOT=FOLDER "-DROOMS=first;second..." -P CheckRooms.cmake
cmake_minimum_required(VERSION 3.25)

set(later ${ROOMS} bench tests)
foreach(room ${ROOMS})
  list(POP_FRONT later)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${room}/*)
  list(FILTER files INCLUDE REGEX "\\.(cpp|hpp|cu|cuh|inc)$")
  foreach(file ${files})
    file(STRINGS ${ROOT}/${file} includes REGEX "^[ \t]*#[ \t]*include")
    foreach(line ${includes})
      string(REGEX MATCH "[\"<](\\./)*([^/\">]+)/" ignored "${line}")
      if(CMAKE_MATCH_2 IN_LIST later OR line MATCHES "\\.\\./")
        message(SEND_ERROR "${file}: ${line}\n"
          "${room}/ may include only from itself and the rooms before it, by a path from the top")
      endif()
    endforeach()
  endforeach()
endforeach()
