/* The multiplier `rough` of make_cases.py. */
unsigned rough(unsigned x, unsigned y) { return x == y + 1 ? 0 : (x & 30) * y >> (y & 3); }
