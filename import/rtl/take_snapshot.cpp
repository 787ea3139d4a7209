#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <regex>

#include "import/rtl/file_names.hpp"
#include "import/rtl/outline.hpp"
#include "import/rtl/snapshot.hpp"
#include "import/rtl/tool_input.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace frontend {
namespace {

using Files = std::vector<const VerilogFile*>;

std::string text_of_defines(const Words& defines) {
  static const std::regex form{R"(([A-Za-z_][\w$]*)(=(.*[^\\\r\n])?)?)"};
  std::string text;
  for (const std::string& define : defines) {
    std::smatch match;
    if (define.size() > 4096 || !std::regex_match(define, match, form)) {
      throw InputError{"a define is NAME or NAME=VALUE, on one line, not '{}'", excerpt(define)};
    }
    text += fmt::format("`define {} {}\n", match.str(1), match[2].matched ? match.str(3) : "1");
  }
  return text;
}

/// Reads the sources as each tool will, and adds to them and reorders them until nothing changes.
class Gatherer {
 public:
  Gatherer(FileStore& store, FileList list, bool is_folder)
      : store_{store},
        list_{std::move(list)},
        defines_{"axfp_defines.sv", text_of_defines(list_.defines)} {
    for (const fs::path& path : list_.sources) add_source(store_.verilog(path));
    if (is_folder) {
      // No one has put these in order, so files of macros alone go first.
      std::stable_partition(sources_.begin(), sources_.end(), [](const VerilogFile* file) {
        return outline_of(file->tokens).definitions.empty();
      });
    }
    if (!defines_.text.empty()) sources_.insert(sources_.begin(), &defines_);
    for (std::size_t round = 0;; ++round) {
      read_all();
      const Files before = sources_;
      if (is_folder) drop_included();
      find_missing();
      put_packages_first();
      if (sources_ == before) break;
      if (round == max_rounds) {
        throw InputError{"the files in {} have no order that works: list them in a .f file",
                         list_.home.string()};
      }
    }
  }

  RtlSnapshot finish(const std::string& label, const Words& data_names) {
    for (const fs::path& path : list_.data) {
      const fs::path name =
          fs::absolute(path).lexically_normal().lexically_relative(fs::absolute(list_.home / "."));
      names_->add_data(leads_down(name) ? name : path.filename(), path);
    }
    for (const std::string& name : data_names) {
      const auto path = names_->search(name, nullptr);
      if (path || !leads_down(name)) names_->add_data(name, path.value_or(name));
    }
    for (const auto& [taken, meant] : module_choices_) names_->note_choice(taken, meant);
    names_->require_none_hidden();
    RtlSnapshot::Content content{label, {}, modules()};
    content.files = names_->files();
    if (!defines_.text.empty()) content.files.front().origin.clear();
    for (const fs::path& path : list_.lists) content.origins.push_back(store_.identity(path));
    for (const RtlFile& file : content.files) {
      if (!file.origin.empty()) content.origins.push_back(store_.identity(file.origin));
    }
    content.hints.assign(hints_.begin(), hints_.end());
    return RtlSnapshot{std::move(content)};
  }

 private:
  static constexpr std::size_t max_rounds = 100;

  /// One source as one tool sees it.
  struct Reading {
    const VerilogFile* source;
    std::size_t tool;
    Outline outline;
  };

  bool add_source(const VerilogFile& file) {
    if (std::ranges::count(sources_, &file) > 0) return false;
    sources_.push_back(&file);
    return true;
  }

  /// Whether it is there for its macros, which the design must then leave as they are.
  bool gives_macros(const VerilogFile& file) const {
    return &file == &defines_ || (std::ranges::count(list_.further, file.path) > 0 &&
                                  outline_of(file.tokens).definitions.empty());
  }

  void read_all() {
    names_.emplace(store_, list_, sources_);
    readings_.clear();
    const std::array tools{verilator_macros(), yosys_macros()};
    for (std::size_t tool = 0; tool < tools.size(); ++tool) {
      Preprocessor preprocessor{tools[tool],
                                [&](const Include& include) { return names_->follow(include); }};
      Tokens all;
      for (const VerilogFile* source : sources_) {
        const Tokens tokens = preprocessor.expand(*source, gives_macros(*source));
        readings_.push_back({source, tool, outline_of(tokens)});
        all.insert(all.end(), tokens.begin(), tokens.end());
      }
      names_->follow_data(all);
    }
  }

  void drop_included() {
    std::erase_if(sources_, [&](const VerilogFile* file) { return names_->is_included(*file); });
  }

  const VerilogFile* source_defining(const std::string& name) const {
    for (const Reading& reading : readings_) {
      const auto& definitions = reading.outline.definitions;
      if (std::ranges::count(definitions, name, &Definition::name) > 0) return reading.source;
    }
    return nullptr;
  }

  void find_missing() {
    hints_.clear();
    // What a file found in this round defines is not looked for again.
    std::set<std::string> supplied;
    Paths named_places = list_.libraries;
    named_places.insert(named_places.end(), list_.named_include_folders.begin(),
                        list_.named_include_folders.end());
    for (const Reading& reading : readings_) {
      Paths places = list_.libraries;
      for (const fs::path& folder : names_->search_path(reading.source)) places.push_back(folder);
      for (const auto* used : {&reading.outline.packages_used, &reading.outline.modules_used}) {
        for (const std::string& name : *used) {
          if (!supplied.insert(name).second || source_defining(name) != nullptr) continue;
          const Paths paths = store_.definers(name, places);
          if (paths.size() > 1) {
            hints_.insert(fmt::format("{} may be that of {}: choose with --source", name,
                                      alternatives({paths.begin(), paths.end()})));
          } else if (!paths.empty() && add_source(store_.verilog(paths.front()))) {
            found_.insert(sources_.back());
            for (const fs::path& meant : store_.definers(name, named_places))
              module_choices_.emplace_back(paths.front(), meant);
            for (const Definition& definition : outline_of(sources_.back()->tokens).definitions) {
              supplied.insert(definition.name);
            }
          }
        }
      }
    }
  }

  void put_packages_first() {
    Files ordered;
    std::set<const VerilogFile*> waiting{sources_.begin(), sources_.end()};
    const std::function<void(const VerilogFile*)> place = [&](const VerilogFile* source) {
      if (waiting.erase(source) == 0) return;
      for (const Reading& reading : readings_) {
        if (reading.source != source) continue;
        for (const std::string& name : reading.outline.packages_used) place(source_defining(name));
      }
      ordered.push_back(source);
    };
    for (const VerilogFile* source : sources_) place(source);
    sources_ = std::move(ordered);
  }

  /// Of two definitions Verilator takes the first and slang the last, with at most a warning. Only
  /// a repeat that no one listed is let through: the same text by a second include, or in a file
  /// that a search brought in for another module.
  std::vector<RtlModule> modules() {
    std::vector<RtlModule> modules;
    std::map<std::pair<std::size_t, std::string>, std::pair<const Definition*, bool>> seen;
    for (const auto& [source, tool, outline] : readings_) {
      const bool is_named = !found_.contains(source);
      for (const Definition& definition : outline.definitions) {
        const auto [first, was_named] =
            seen.try_emplace({tool, definition.name}, &definition, is_named).first->second;
        if (first->hash != definition.hash ||
            (first->place != definition.place && is_named && was_named)) {
          throw InputError{"{} is defined twice: at {} and at {}", definition.name, first->place,
                           definition.place};
        }
        if (!definition.is_module) continue;
        if (std::ranges::count(modules, definition.name, &RtlModule::name) > 0) continue;
        modules.push_back({definition.name, names_->name_of(*source), is_named,
                           definition.has_outputs, definition.has_wide_output,
                           definition.instantiated});
      }
    }
    return modules;
  }

  FileStore& store_;
  FileList list_;
  VerilogFile defines_;
  Files sources_;
  std::set<const VerilogFile*> found_;
  std::optional<FileNames> names_;
  std::vector<Reading> readings_;
  std::set<std::string> hints_;
  /// The file that was found for a module, and one that the options point to.
  std::vector<std::pair<fs::path, fs::path>> module_choices_;
};

}  // namespace
}  // namespace frontend

RtlSnapshot take_snapshot(const RtlRequest& request) {
  frontend::FileStore store;
  std::error_code ignored;
  return frontend::Gatherer{store, frontend::list_files(request),
                            fs::is_directory(request.file, ignored)}
      .finish(request.file.string(), request.data_names);
}

RtlSnapshot take_snapshot(const Sources& files, const std::string& label) {
  frontend::FileStore store{files};
  frontend::FileList list;
  for (const SourceFile& file : files) {
    if (frontend::is_verilog_source(file.name)) list.sources.emplace_back(file.name);
  }
  std::ranges::sort(list.sources);
  const RtlSnapshot whole = frontend::Gatherer{store, list, true}.finish(label, {});
  return RtlSnapshot{{label, whole.files(), whole.modules()}};
}

}  // namespace axfp
