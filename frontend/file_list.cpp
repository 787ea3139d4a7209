#include "frontend/file_list.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "frontend/tokens.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

bool has_extension(const fs::path& path, const std::set<std::string>& extensions) {
  return extensions.contains(lower_case(path.extension().string()));
}

/// Blanks part words, but not in quotes. Comments start with //, # or /*.
Words list_words(std::string_view text) {
  Words words;
  while (!text.empty()) {
    std::size_t end = 1;
    if (text.starts_with("//") || text.starts_with('#')) {
      end = text.find('\n');
    } else if (text.starts_with("/*")) {
      end = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (text.starts_with('"')) {
      end = std::min(text.find('"', 1), text.size()) + 1;
      words.emplace_back(text.substr(1, end - 2));
    } else if (static_cast<unsigned char>(text[0]) > ' ') {
      end = text.find_first_of(" \t\r\n");
      if (text.substr(0, end) != "\\") words.emplace_back(text.substr(0, end));
    }
    text.remove_prefix(std::min(end, text.size()));
  }
  return words;
}

std::string with_variables(std::string word, const fs::path& list) {
  if (word.size() > 4096) throw InputError{"{} is no list of files", list.string()};
  static const std::regex variable{R"(\$(?:\{(\w+)\}|\((\w+)\)|(\w+)))"};
  std::string done;
  for (std::smatch match; std::regex_search(word, match, variable); word = match.suffix()) {
    const std::string name = match.str(1) + match.str(2) + match.str(3);
    const auto value = environment_variable(name.c_str());
    if (!value) throw InputError{"{} uses ${}, which is not set", list.string(), name};
    done += match.prefix().str() + *value;
  }
  return done + word;
}

/// Simulators' options that don't change what a design is.
bool is_harmless_option(const std::string& word) {
  return std::ranges::any_of(
      Words{"+libext+", "+v2k", "-sv", "--sv", "-W", "-timescale=", "-full64", "-g20"},
      [&](const std::string& start) { return word.starts_with(start); });
}

class Lister {
 public:
  FileList found;

  void add(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_folder(path);
    } else if (has_extension(path, {".f", ".flist"})) {
      add_list(path, path.parent_path());
    } else if (has_extension(path, {".vhd", ".vhdl"})) {
      throw InputError{"{} is VHDL: only Verilog and SystemVerilog are read", path.string()};
    } else if (is_data_file(path)) {
      found.data.push_back(path);
    } else {
      found.sources.push_back(path);
    }
  }

  void add_include_folder(const fs::path& folder) {
    found.include_folders.push_back(folder);
    found.named_include_folders.push_back(folder);
  }

 private:
  void add_folder(const fs::path& folder) {
    if (!visited_.insert(fs::canonical(folder)).second) return;
    std::error_code error;
    const std::set<fs::path> entries{fs::directory_iterator{folder, error}, {}};
    if (error) throw InputError{"cannot read {}: {}", folder.string(), error.message()};
    found.include_folders.push_back(folder);
    for (const fs::path& path : entries) {
      if (found.sources.size() + found.include_folders.size() > max_rtl_files) {
        throw InputError{"{} holds too much: the limit is {} and folders", found.home.string(),
                         counted(max_rtl_files, "file")};
      }
      if (fs::is_directory(path, error)) {
        if (!path.filename().string().starts_with('.')) add_folder(path);
      } else if (is_verilog_source(path)) {
        found.sources.push_back(path);
      }
    }
  }

  /// Simulators start the paths of a list under -f from the same folder as the list that names it.
  /// So `outer` serves for what is not beside the list itself.
  void add_list(const fs::path& list, const fs::path& outer) {
    const Words words = list_words(without_byte_order_mark(read_file(list, 1 << 20), list));
    if (!visited_.insert(fs::weakly_canonical(list)).second) return;
    found.lists.push_back(list);
    const auto path_of = [&](const std::string& word) {
      const fs::path name = with_variables(word, list);
      for (const fs::path& path : {list.parent_path() / name, outer / name}) {
        if (std::error_code ignored; fs::exists(path, ignored)) return path;
      }
      return list.parent_path() / name;
    };
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string& word = words[at];
      const auto value = [&] {
        if (word.size() > 2) return word.substr(2);
        if (++at == words.size()) throw InputError{"{}: {} needs a value", list.string(), word};
        return words[at];
      };
      if (word.starts_with("+incdir+") || word.starts_with("+define+")) {
        for (const std::string& item : split(word.substr(8), '+')) {
          if (item.empty()) continue;
          if (word[1] == 'i') add_include_folder(path_of(item));
          if (word[1] == 'd') found.defines.push_back(item);
        }
      } else if (word.starts_with("-I")) {
        add_include_folder(path_of(value()));
      } else if (word.starts_with("-D")) {
        found.defines.push_back(value());
      } else if (word == "-f" || word == "-F") {
        const fs::path inner = path_of(value());
        add_list(inner, word == "-f" ? outer : inner.parent_path());
      } else if (word == "-y" || word == "-v") {
        found.libraries.push_back(path_of(value()));
      } else if (!word.starts_with('-') && !word.starts_with('+')) {
        add(path_of(word));
      } else if (!is_harmless_option(word)) {
        throw InputError{
            "{}: unknown option '{}': a list takes files, +incdir+, +define+, -f, -F, -y and -v",
            list.string(), excerpt(word)};
      }
    }
  }

  std::set<fs::path> visited_;
};

}  // namespace

bool is_data_file(const fs::path& path) {
  return has_extension(path, {".hex", ".mem", ".dat", ".txt", ".bin", ".mif", ".data"});
}

bool is_verilog_source(const fs::path& path) {
  return has_extension(path, {".v", ".sv"}) && !path.filename().string().starts_with('.');
}

FileList list_files(const RtlRequest& request) {
  Lister lister;
  FileList& found = lister.found;
  std::error_code ignored;
  found.home = fs::is_directory(request.file, ignored) ? request.file : request.file.parent_path();
  for (const fs::path& folder : request.includes) {
    if (!fs::is_directory(folder, ignored)) {
      throw InputError{"--include {}: there is no such folder", folder.string()};
    }
    lister.add_include_folder(folder);
  }
  found.further = request.sources;
  // Further sources come first, as they may define macros for the main one.
  for (const fs::path& path : request.sources) lister.add(path);
  lister.add(request.file);
  if (found.sources.empty()) throw InputError{"{} holds no .sv or .v file", request.file.string()};
  found.defines = found.defines + request.defines;
  return found;
}

}  // namespace axfp::frontend
