// glslang has no `Load<T>` or `Store<T>`, and evaluates the value of a `Store4` again for each
// word. So each such access is respelled as one of a single word, with an empty function between
// that word and the T; in the SPIR-V, the function's call gives way to all the words.
#pragma once

#include "frontend/compilers/editor.h"
#include "frontend/compilers/hlsl/rewrite.h"

#define FROM_WORDS "from_words"
#define TO_WORDS "to_words"

// `dot` precedes a method's name. False if that is no such access.
bool respell_byte_access(Rewriter *rewriter, const Token *dot);
void lower_byte_load(SpirvEditor *editor, SpirvNode *call);
void lower_byte_store(SpirvEditor *editor, SpirvNode *call);
