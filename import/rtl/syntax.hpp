// What axfp asks slang about a whole design, with typed answers. slang/serve.py answers.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "import/rtl/slang_tool.hpp"
#include "import/rtl/snapshot.hpp"
#include "import/rtl/verilog_file.hpp"

namespace axfp::frontend {

/// A design's files as far as they are known. Answers refer to a file by its place in `files`.
struct DesignFiles {
  /// The sources in their order, and then the files that includes have led to.
  std::vector<const VerilogFile*> files;
  std::size_t source_count = 0;
  /// For a file and a name that it includes, the file that is meant, unless it is missing.
  std::map<std::pair<std::size_t, std::string>, std::optional<std::size_t>> includes;
};

/// The name of a file, as an include or a string gives it.
struct FileMention {
  std::string name;
  std::size_t file = 0;
  /// The text that gives the name, with its quotes. The length is 0 if there is none that could be
  /// rewritten, because a macro makes the include, or puts the string together.
  std::size_t offset = 0;
  std::size_t length = 0;
  /// "$readmemh" or "$readmemb" for a string that is the whole of that call's first argument.
  std::string call;
};

struct DesignOutline {
  /// Those that any tool comes to.
  std::vector<FileMention> includes;
  /// For Verilator and then for synthesis, one for each source. There are none until DesignFiles
  /// has all of `includes`.
  std::vector<std::vector<Outline>> outlines;
};

DesignOutline outline_design(const DesignFiles& design, Slang& slang);

struct DataNames {
  /// Those that may name a file for $readmemh or $readmemb.
  std::vector<FileMention> strings;
  /// That call, if one gets its name in another way than as a string.
  std::string indirect_call;
};

/// What each tool's reading has. It also throws InputError if the design overrules a macro of one
/// of the sources `given_macros`, which the user chose.
std::vector<DataNames> find_data_names(const DesignFiles& design,
                                       const std::vector<std::size_t>& given_macros, Slang& slang);

/// Adds each tool's edits to the files of a snapshot in the making, and fills in its `syntax`.
void prepare_for_tools(RtlSnapshot::Content& content, Slang& slang);

}  // namespace axfp::frontend
