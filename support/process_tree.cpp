#include "support/process_tree.hpp"

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <thread>

#include "support/text.hpp"

namespace axfp {
namespace {

/// Each running process, and its parent.
std::map<pid_t, pid_t> running_processes() {
  std::map<pid_t, pid_t> parents;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc", ignored}) {
    const auto id = parse_digits(entry.path().filename().string(), 10);
    std::string line;
    if (!id || !std::getline(std::ifstream{entry.path() / "stat"}, line, '\0')) continue;
    // "ID (NAME) STATE PARENT ...", where the name may hold anything.
    std::istringstream fields{line.substr(line.rfind(')') + 1)};
    char state = 0;
    pid_t parent = 0;
    if (fields >> state >> parent && state != 'Z') parents[static_cast<pid_t>(*id)] = parent;
  }
  return parents;
}

/// Adds the descendants of the processes in `family`, and drops the processes that have ended.
void update_family(std::set<pid_t>& family) {
  const std::map<pid_t, pid_t> parents = running_processes();
  for (std::size_t known = 0; known != family.size();) {
    known = family.size();
    for (const auto& [process, parent] : parents) {
      if (family.contains(parent)) family.insert(process);
    }
  }
  std::erase_if(family, [&](pid_t process) { return !parents.contains(process); });
}

}  // namespace

void end_process_trees(std::set<pid_t> processes) {
  using namespace std::chrono_literals;
  for (const int signal : {SIGTERM, SIGKILL}) {
    const auto deadline = std::chrono::steady_clock::now() + 1s;
    std::set<pid_t> told;
    while (!processes.empty() && std::chrono::steady_clock::now() < deadline) {
      update_family(processes);
      for (const pid_t process : processes) {
        if (told.insert(process).second) ::kill(process, signal);
      }
      std::this_thread::sleep_for(10ms);
    }
  }
}

}  // namespace axfp
