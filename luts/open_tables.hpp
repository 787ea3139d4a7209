// The kinds of table that hold any product: $readmemh text and NumPy arrays.
#pragma once

#include <string>
#include <string_view>

#include "axfp/table.hpp"

namespace axfp {

/// The ROM's $readmemh text, below a comment that says how to read it.
std::string to_readmemh(const Table& table);
bool is_readmemh(std::string_view bytes);
/// Throws InputError if the text is not such a table.
Table parse_readmemh(std::string_view text);

/// A .npy file with P at [i, j] as float32, which holds it exactly.
std::string to_npy(const Table& table);
/// Throws InputError if the array is not such a table.
Table parse_npy_table(std::string_view bytes);

}  // namespace axfp
