# Fails if a file includes a header from a later layer. Layers.cmake runs it as
#     cmake -DROOT=FOLDER "-DLAYERS=first;second..." -P CheckLayers.cmake
cmake_minimum_required(VERSION 3.25)

set(order ${LAYERS} bench tests)

# Sets VARIABLE to the place in `order` of the innermost layer that holds PATH, or to -1.
function(rank_of variable path)
  set(rank -1)
  while(rank EQUAL -1 AND path MATCHES "^(.*)/[^/]*$")
    set(path "${CMAKE_MATCH_1}")
    list(FIND order "${path}" rank)
  endwhile()
  set(${variable} ${rank} PARENT_SCOPE)
endfunction()

list(TRANSFORM LAYERS REPLACE "(.+)" "${ROOT}/\\1/*" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE files RELATIVE ${ROOT} ${patterns})
list(FILTER files INCLUDE REGEX "\\.(cpp|hpp|cu|cuh|inc)$")
foreach(file ${files})
  rank_of(own ${file})
  file(STRINGS ${ROOT}/${file} includes REGEX "^[ \t]*#[ \t]*include")
  foreach(line ${includes})
    string(REGEX MATCH "[\"<](\\./)*([^\">]+)" ignored "${line}")
    rank_of(included "${CMAKE_MATCH_2}")
    if(included GREATER own OR line MATCHES "\\.\\./")
      list(GET order ${own} layer)
      message(SEND_ERROR "${file}: ${line}\n"
        "${layer}/ may include only from itself and the layers before it, by a path from the top")
    endif()
  endforeach()
endforeach()
