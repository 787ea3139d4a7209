# cmake -DPROGRAM=axfp -DFOLDER=DIR -P: has the program compile Verilator's run-time library, and keeps
# the objects in DIR/runtime, so that a user's first design need not. Without Verilator it keeps none.
if(NOT EXISTS ${FOLDER}/runtime)
  file(MAKE_DIRECTORY ${FOLDER}/cache ${FOLDER}/runtime)
  execute_process(COMMAND ${PROGRAM} wave mul --format e2m1fn 1 1 --out ${FOLDER}/cache/first.vcd --cache ${FOLDER}/cache
    OUTPUT_QUIET ERROR_QUIET)
  file(GLOB objects ${FOLDER}/cache/runtime/*.o)
  file(COPY ${objects} DESTINATION ${FOLDER}/runtime)
  file(REMOVE_RECURSE ${FOLDER}/cache)
endif()
