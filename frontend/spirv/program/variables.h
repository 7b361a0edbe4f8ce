// Private variables: their Locals, and the Variables that users see them as.
#pragma once

#include "frontend/spirv/values/items.h"

void read_local_variable(Reader *r, Item *out);
void bind_parameter(Reader *r, const Instruction *parameter, Item *argument);
// False if it is no such instruction.
bool read_debug_instruction(Reader *r, const Instruction *instruction);

// A Local that lives from the start. `name` is NULL if users are not to see it.
Pointer add_global_local(Reader *r, const char *name, const Type *type);
uint32_t add_variable(Reader *r, const char *name, const Type *type, Location declared,
                      uint32_t resource);
// For a copy between two pointers: notes if it hands a parameter back to its argument after a call.
void note_copy_back(Reader *r, const Item *to, const Item *from);
