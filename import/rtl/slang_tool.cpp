#include "import/rtl/slang_tool.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "import/rtl/yosys_tool.hpp"
#include "support/cache.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {
namespace frontend {

class SlangProcess {
 public:
  /// Null if no Python has the right pyslang.
  static std::unique_ptr<SlangProcess> start(const Context& context) {
    const auto chosen = environment_variable("AXFP_PYSLANG");
    Words pythons = installed_beside_yosys("pyslang-python", context) + Words{"python3"};
    if (const auto of_pip = python_with_tools()) pythons.insert(pythons.begin(), *of_pip);
    for (const std::string& name : chosen ? Words{*chosen} : pythons) {
      const auto python = find_program(name);
      if (!python) continue;
      try {
        auto process = std::make_unique<SlangProcess>(*python);
        if (process->receive_line() == pinned_pyslang) return process;
      } catch (const ToolError&) {
        continue;  // The interpreter that pyslang was installed for may have been removed.
      }
    }
    return nullptr;
  }

  explicit SlangProcess(const fs::path& python) : python_{fs::absolute(python)} {
    write_sources(embedded_slang_scripts(), scripts_.path());
    child_.emplace(python_, Words{"start.py", std::string{pinned_pyslang}}, scripts_.path(),
                   "PYTHONDONTWRITEBYTECODE");
  }

  const fs::path& python() const { return python_; }

  void send(std::string_view message) {
    const std::uint64_t size = message.size();
    child_->send(std::as_bytes(std::span{&size, 1}));
    child_->send(std::as_bytes(std::span{message}));
  }

  std::string receive() {
    std::uint64_t size = 0;
    child_->receive(std::as_writable_bytes(std::span{&size, 1}));
    return receive(size);
  }

 private:
  std::string receive(std::size_t size) {
    std::string bytes(size, '\0');
    child_->receive(std::as_writable_bytes(std::span{bytes}));
    return bytes;
  }

  std::string receive_line() {
    std::string line;
    for (std::string next; (next = receive(1)) != "\n";) line += next;
    return line;
  }

  fs::path python_;
  ScratchFolder scripts_;
  std::optional<Child> child_;
};

namespace {

constexpr std::size_t max_reply_bytes = std::size_t{1} << 30;

/// An entry is a hash of the reply, which shows damage, and then the reply.
std::optional<std::string> cached_reply(const fs::path& entry) {
  if (std::error_code ignored; !fs::exists(entry, ignored)) return std::nullopt;
  const std::string text = read_file(entry, max_reply_bytes);
  const std::size_t end = text.find('\n');
  std::string reply = text.substr(end + 1);
  if (text.substr(0, end) != content_hash({reply})) return std::nullopt;
  return reply;
}

void cache_reply(const fs::path& entry, const std::string& reply) {
  try {
    write_file(entry, content_hash({reply}) + '\n' + reply);
  } catch (const std::exception&) {
    return;  // The cache may be read-only, and then the reply is simply not kept.
  }
}

}  // namespace

Slang::Slang(const Context& context) : context_{context} {}
Slang::~Slang() = default;

std::string Slang::run(const std::string& question, const std::vector<File>& files) {
  const std::string name = files.front().path.string();
  if (!process_) process_ = SlangProcess::start(context_);
  if (!process_) {
    throw ToolError{
        "the syntax of {} is not in the cache {}, and {}. A cache copied from another machine will "
        "do too",
        name, Cache{context_.cache}.folder().string(), how_to_get_pyslang(context_)};
  }
  try {
    process_->send(question);
    for (const File& file : files) process_->send(file.text);
    return process_->receive();
  } catch (const ToolError& error) {
    process_.reset();
    throw ToolError{"slang crashed, or ran out of time, on {}: {}", name, error.what()};
  }
}

const boost::json::value& Slang::ask(boost::json::object question, const std::vector<File>& files) {
  static const std::string scripts = hash_of(embedded_slang_scripts());
  question["text_count"] = files.size();
  const std::string text = boost::json::serialize(question);
  std::vector<std::string_view> parts{pinned_pyslang, scripts, text};
  for (const File& file : files) parts.push_back(file.text);
  const std::string key = content_hash(parts);

  if (!replies_.contains(key)) {
    const fs::path entry = Cache{context_.cache}.folder() / "slang" / key;
    const std::optional<std::string> cached = cached_reply(entry);
    const std::string reply = cached ? *cached : run(text, files);
    boost::json::object parsed = std::move(boost::json::parse(reply).as_object());
    const std::string name = files.front().path.string();
    if (const boost::json::value* trace = parsed.if_contains("crash"))
      throw ToolError{"slang failed on {}:\n{}", name, trace->as_string().c_str()};
    if (parsed.contains("is_too_large"))
      throw InputError{"{}: too long: with its macros expanded it does not fit slang's memory",
                       name};
    if (!cached) cache_reply(entry, reply);
    replies_.emplace(key, std::move(parsed));
  }
  const boost::json::value& reply = replies_.at(key);
  if (const boost::json::value* refusal = reply.as_object().if_contains("refusal")) {
    throw InputError{"{}:{}: {}", files.at(refusal->at("file").as_int64()).path.string(),
                     refusal->at("line").as_int64(), refusal->at("cause").as_string().c_str()};
  }
  return reply.at("answer");
}

}  // namespace frontend

std::optional<fs::path> find_pyslang(const Context& context) {
  const auto process = frontend::SlangProcess::start(context);
  return process ? std::optional{process->python()} : std::nullopt;
}

std::string how_to_get_pyslang(const Context& context) {
  if (const auto chosen = environment_variable("AXFP_PYSLANG")) {
    return fmt::format(
        "AXFP_PYSLANG is '{}', which is no Python with pyslang {}: unset it, and run {}", *chosen,
        pinned_pyslang, install_command(context));
  }
  return fmt::format("there is no pyslang {}: install it by running {}", pinned_pyslang,
                     install_command(context));
}

}  // namespace axfp
