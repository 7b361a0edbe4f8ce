// Private variables: their Locals, and the Variables that users see them as.
#pragma once

#include "frontend/spirv/program/flow.h"

Handler read_local_variable;
void bind_parameter(Reader *r, const Instruction *parameter, Item *argument);
// A DebugDeclare, and a DebugValue.
void read_declaration(Reader *r, const Instruction *declaration);
void read_described_value(Reader *r, const Instruction *description);

// A Local that lives from the start. `name` is NULL if users are not to see it.
Pointer add_global_local(Reader *r, const char *name, const Type *type);
uint32_t add_variable(Reader *r, const char *name, const Type *type, Location declared,
                      uint32_t resource);

// NULL unless `allocation` is known to be a Local.
LocalNotes *notes_on_local(Reader *r, const Value *allocation);
// Widens its variable's scope to include the current place.
void note_use_of_local(Reader *r, const Value *allocation);
