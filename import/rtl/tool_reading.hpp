#pragma once

#include <map>
#include <string>

#include "import/rtl/preprocessor.hpp"
#include "import/rtl/snapshot.hpp"
#include "support/text.hpp"

namespace axfp::frontend {

/// A snapshot's tokens as one tool will see them, with macros expanded and includes in place.
class ToolReading {
 public:
  /// `macros` are that tool's own.
  ToolReading(const RtlSnapshot& rtl, const Words& macros);

  const Tokens& tokens() const { return tokens_; }
  /// By the paths that the tools give them.
  const std::map<std::string, VerilogFile>& files() const { return files_; }

 private:
  std::map<std::string, VerilogFile> files_;
  Preprocessor preprocessor_;
  Tokens tokens_;
};

}  // namespace axfp::frontend
