// Choosing an entry point, and translating it from its first instruction to its last.
#pragma once

#include "frontend/spirv/reader.h"

EntryPoints find_entry_points(Reader *r);
// Fills in the reader's Program and Function.
void read_entry_point(Reader *r);
