// Turns words into a typed request. A command line, a plan's line, an @ line and Python's keywords
// all come through here. Parsing is pure: it opens no file, calls no tool and asks for no GPU.
//
// A request is a group of options (support/option_groups.hpp) with one member function,
//
//     void complete(const Words& positionals);
//
// which takes the words that belong to no option, and refuses options that contradict each other.
// Every fault is a std::invalid_argument.
#pragma once

#include "design/options/design_request.hpp"
#include "support/option_groups.hpp"

namespace axfp {

/// Gives each option its values, and returns the positional words.
///
/// Only `--name` starts an option, so -1.5 and -inf are positional. Names can't be shortened:
/// an abbreviation in a script would break when a later release adds an option.
Words read_options(const Words& words, const OptionList& options);

template <class Request>
Request parse(const Words& words) {
  Request request;
  request.complete(read_options(words, options_in(request)));
  return request;
}

/// A unit's name and its design options, and nothing else.
DesignRequest parse_design(const Words& words);

// For complete():

/// The unit that the first positional word names, or null if there is no word.
const Unit* optional_unit(const Words& positionals);
const Unit* required_unit(const Words& positionals);
/// The same, where no other word may follow.
const Unit* only_unit(const Words& positionals);

void refuse_words_after(const Words& positionals, std::size_t count);

}  // namespace axfp
