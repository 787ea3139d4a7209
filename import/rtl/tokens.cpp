#include "import/rtl/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_set>
#include <utility>

#include "support/error.hpp"

namespace axfp::frontend {
namespace {

constexpr std::string_view verilog_keywords =
    "always and assign begin buf bufif0 bufif1 case casex casez cmos deassign default defparam "
    "disable edge else end endcase endfunction endgenerate endmodule endprimitive endspecify "
    "endtable endtask event for force forever fork function generate genvar if initial inout input "
    "integer join localparam macromodule module nand negedge nmos nor not notif0 notif1 or output "
    "parameter pmos posedge primitive pulldown pullup real realtime reg release repeat signed "
    "specify specparam supply0 supply1 table task time tran tri tri0 tri1 triand trior unsigned "
    "wait wand while wire wor xnor xor automatic";

constexpr std::string_view systemverilog_keywords =
    "accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof bit "
    "break byte cell chandle checker class clocking config const constraint context continue cover "
    "covergroup coverpoint cross design dist do endinterface endpackage enum eventually expect "
    "export extends extern final first_match foreach global iff implements implies import inside "
    "instance int interconnect interface intersect let library local logic longint matches modport "
    "nettype new nexttime null package packed priority program property protected pure rand randc "
    "ref restrict return sequence shortint shortreal soft solve static string strong struct super "
    "tagged this throughout type typedef union unique unique0 until untyped use uwire var virtual "
    "void weak wildcard with within";

std::unordered_set<std::string_view> set_of_words(std::string_view words) {
  std::unordered_set<std::string_view> set;
  for (std::size_t at = 0; at < words.size();) {
    const std::size_t end = std::min(words.find(' ', at), words.size());
    set.insert(words.substr(at, end - at));
    at = end + 1;
  }
  return set;
}

bool is_keyword(std::string_view word) {
  static const auto words = set_of_words(verilog_keywords);
  return words.contains(word) || is_systemverilog_keyword(word);
}

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; }

/// The length of the blank or the comment that starts `rest`.
std::size_t gap_length(std::string_view rest, Token::Gap& gap) {
  const auto skip = [&](std::size_t length, Token::Gap kind) {
    gap = std::max(gap, kind);
    return std::min(length, rest.size());
  };
  if (rest.starts_with("\\\n")) return skip(2, Token::continuation);
  if (rest.starts_with("\\\r\n")) return skip(3, Token::continuation);
  if (rest.starts_with('\n')) return skip(1, Token::line_break);
  if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) return skip(1, Token::blank);
  if (rest.starts_with("/*")) {
    return skip(std::min(rest.find("*/", 2), rest.size()) + 2, Token::blank);
  }
  if (!rest.starts_with("//")) return 0;
  // A comment in a macro leaves the backslash at its end in force.
  const std::string_view line = rest.substr(0, rest.find('\n'));
  return skip(line.size() - (line.ends_with("\\\r") ? 2 : int{line.ends_with('\\')}), Token::blank);
}

Token first_token(std::string_view rest) {
  const auto run = [&](auto belongs) {
    return rest.substr(0, std::find_if_not(rest.begin() + 1, rest.end(), belongs) - rest.begin());
  };
  for (const std::string_view symbol : {"`\\`\"", "`\"", "``", "::", "<=", "=="}) {
    if (rest.starts_with(symbol)) return {rest.substr(0, symbol.size())};
  }
  const unsigned char first = rest[0];
  if (first == '`') return {run(is_name_character), Token::directive};
  if (first == '$') return {run(is_name_character), Token::system_name};
  if (first == '\\') return {run([](unsigned char c) { return c > ' '; }), Token::name};
  if (first == '\'' || std::isdigit(first) != 0) return {run(is_name_character), Token::number};
  if (is_name_character(first)) {
    const std::string_view word = run(is_name_character);
    return {word, is_keyword(word) ? Token::keyword : Token::name};
  }
  if (first != '"') return {rest.substr(0, 1)};
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"' && rest[end] != '\n')
    end += rest[end] == '\\' ? 2 : 1;
  const bool is_closed = end < rest.size() && rest[end] == '"';
  return is_closed ? Token{rest.substr(0, end + 1), Token::string} : Token{rest.substr(0, 1)};
}

/// Whether the word stands where only a name can.
bool is_used_as_name(const Token& before, const Token& word, const Token& after) {
  if (before == "module") return !word.is_one_of("static");
  if (after == "(") {
    return before == "." ||
           (before.kind == Token::name && word.gap != Token::line_break &&
            !word.is_one_of("assert assume cover dist expect foreach iff implies intersect return "
                            "throughout until with within"));
  }
  if (before.is_one_of("] wire reg integer genvar") && after.is_one_of(", ; ) =")) return true;
  if (before.is_one_of("] reg") && after == "[") return true;
  if (before.is_one_of("input output inout parameter localparam assign")) {
    return after.is_one_of(", ; ) =");
  }
  return before == "," && after.is_one_of(", ; =");
}

}  // namespace

bool Token::is_one_of(std::string_view blank_separated_words) const {
  const std::string_view words = blank_separated_words;
  if (text.empty()) return false;
  for (std::size_t at = words.find(text); at != std::string::npos; at = words.find(text, at + 1)) {
    const std::size_t end = at + text.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

std::string Token::bare() const {
  if (kind == string) return std::string{text.substr(1, text.size() - 2)};
  return std::string{text.substr(int{kind == directive || text.starts_with('\\')})};
}

std::size_t Token::offset() const { return text.data() - file->text.data(); }

std::string Token::place() const {
  if (file == nullptr) return "a macro";
  return fmt::format("{}:{}", file->path.string(),
                     1 + std::count(file->text.data(), text.data(), '\n'));
}

Tokens tokenise(std::string_view text, const VerilogFile* file) {
  Tokens tokens;
  Token::Gap gap = Token::line_break;
  while (!text.empty()) {
    std::size_t length = gap_length(text, gap);
    if (length == 0) {
      Token& token = tokens.emplace_back(first_token(text));
      token.gap = std::exchange(gap, Token::none);
      token.file = file;
      length = token.text.size();
    }
    text.remove_prefix(length);
  }
  return tokens;
}

const Token& token_at(TokenSpan tokens, std::size_t index) {
  static const Token nothing{"", Token::symbol, Token::line_break};
  return index < tokens.size() ? tokens[index] : nothing;
}

std::size_t after_brackets(TokenSpan tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].kind != Token::symbol) continue;
    depth += int{tokens[at].is_one_of("( [ {")} - int{tokens[at].is_one_of(") ] }")};
    if (depth <= 0) return at + 1;
  }
  return tokens.size();
}

VerilogFile::VerilogFile(std::filesystem::path file_path, std::string content)
    : path{std::move(file_path)},
      text{without_byte_order_mark(std::move(content), path)},
      tokens{tokenise(text, this)} {
  if (path.extension().string().starts_with(".sv")) return;
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind == Token::keyword && is_systemverilog_keyword(tokens[at].text) &&
        is_used_as_name(token_at(tokens, at - 1), tokens[at], token_at(tokens, at + 1))) {
      names.insert(tokens[at].text);
    }
  }
  for (Token& token : tokens) {
    if (token.kind == Token::keyword && names.contains(token.text)) token.kind = Token::name;
  }
}

bool is_systemverilog_keyword(std::string_view word) {
  static const auto words = set_of_words(systemverilog_keywords);
  return words.contains(word);
}

std::string without_byte_order_mark(std::string text, const std::filesystem::path& path) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError{"{} starts with the byte-order mark of UTF-16: save it as UTF-8",
                     path.string()};
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace axfp::frontend
