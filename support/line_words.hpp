// Splits a line of a plan or a vector file into words, and joins words into such a line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace axfp {

/// Splits a line at blanks, as a shell does: quotes of either kind keep a word together and may
/// enclose the other kind, and a # that starts a word starts a comment. Nothing expands. Unlike in
/// a shell, a backslash escapes inside any quotes, and \n is a new line.
std::vector<std::string> split_words(std::string_view line);

/// What comes before the line's comment. Throws InputError if a quote is not closed.
std::string_view without_comment(std::string_view line);

/// The inverse of split_words.
std::string join_words(const std::vector<std::string>& words);

}  // namespace axfp
