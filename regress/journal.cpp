#include "regress/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_to.hpp>
#include <system_error>

#include "regress/json_fields.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

constexpr int journal_version = 1;

std::string header() {
  return json::serialize(json::object{{"schema", "axfp-journal"}, {"version", journal_version}}) +
         '\n';
}

std::string line_of(const BlockId& id, const BlockResult& result) {
  return json::serialize(
             json::object{{"work", id.first},
                          {"block", id.second},
                          {"digest", fmt::format("{:016x}", result.digest)},
                          {"mismatches", result.mismatches},
                          {"lowest", json::array(result.lowest.begin(), result.lowest.end())},
                          {"engine", result.engine},
                          {"reference", result.reference},
                          {"microseconds", static_cast<std::uint64_t>(result.seconds * 1e6)}}) +
         '\n';
}

BlockResult result_of(const json::value& line) {
  const auto lowest = json::try_value_to<std::vector<std::uint64_t>>(field_of(line, "lowest"));
  const std::uint64_t mismatches = number_of(line, "mismatches");
  if (!lowest || lowest->empty() != (mismatches == 0)) {
    throw InputError{"its \"lowest\" is not a list of its mismatches"};
  }
  return {digest_from(field_of(line, "digest")),
          mismatches,
          *lowest,
          text_of(line, "engine"),
          text_of(line, "reference"),
          static_cast<double>(number_of(line, "microseconds")) / 1e6};
}

}  // namespace

std::string to_journal(const BlockResults& results) {
  std::string text = header();
  for (const auto& [id, result] : results) text += line_of(id, result);
  return text;
}

void read_journal(const std::string& text, const std::string& name, BlockResults& results) {
  bool has_header = false;
  std::size_t number = 0;
  for (const std::string& line : split(text, '\n')) {
    ++number;
    json::error_code cut_short;
    const json::value fields = json::parse(line, cut_short);
    if (cut_short) continue;
    try {
      if (!has_header || (fields.is_object() && fields.get_object().contains("schema"))) {
        require_schema(fields, "axfp-journal", journal_version);
        has_header = true;
        continue;
      }
      BlockResult result = result_of(fields);
      BlockResult& kept = results[{text_of(fields, "work"), number_of(fields, "block")}];
      if (kept.mismatches == 0) kept = std::move(result);
    } catch (const InputError& error) {
      throw InputError{"{}:{}: no line of a journal: {}", name, number, error.what()};
    }
  }
}

JournalWriter::JournalWriter(fs::path path)
    : path_{std::move(path)},
      descriptor_{::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)} {
  if (descriptor_ < 0) {
    throw ToolError{"cannot write {}: {}", path_.string(), std::generic_category().message(errno)};
  }
  // The blank line ends any that an earlier run left unfinished.
  append((::lseek(descriptor_, 0, SEEK_END) > 0 ? "\n" : "") + header());
}

JournalWriter::~JournalWriter() {
  ::fdatasync(descriptor_);
  ::close(descriptor_);
}

void JournalWriter::add(const BlockId& id, const BlockResult& result) {
  const std::lock_guard lock{mutex_};
  append(line_of(id, result));
  // A write survives a kill. To survive the machine it must be flushed, which is slow.
  constexpr double seconds_between_flushes = 5;
  if (since_flush_.seconds() < seconds_between_flushes) return;
  ::fdatasync(descriptor_);
  since_flush_ = {};
}

void JournalWriter::append(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written < 0) {
      throw ToolError{"cannot write {}: {}. Its finished blocks are kept: go on with --resume",
                      path_.string(), std::generic_category().message(errno)};
    }
    text.remove_prefix(written);
  }
}

}  // namespace axfp
