# axfp_embed(FUNCTION NAME PATH [NAME PATH]...) writes FUNCTION.cpp, which defines FUNCTION() as
# support/embedded.hpp declares it. Editing one of the files makes the build configure again.
function(axfp_embed function)
  set(text "#include \"support/embedded.hpp\"\n\nconst axfp::Sources& axfp::${function}() {\n")
  string(APPEND text "  static const Sources sources{\n")
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name path)
    file(READ ${path} content)
    string(APPEND text "{\"${name}\", R\"embedded(${content})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endwhile()
  string(APPEND text "  };\n  return sources;\n}\n")

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(WRITE ${source}.new "${text}")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Sets VARIABLE to NAME PATH pairs of the files in and below FOLDER that match PATTERN.
function(axfp_files_under variable folder pattern)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  foreach(name ${names})
    list(APPEND pairs ${name} ${folder}/${name})
  endforeach()
  set(${variable} ${pairs} PARENT_SCOPE)
endfunction()
