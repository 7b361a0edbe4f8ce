// Keeps the builder's location, its file, line and scope, in step with the instructions.
#pragma once

#include "frontend/spirv/program/body.h"

// The line that an OpLine or DebugLine names; 0 for any other instruction.
uint32_t line_number_of(const Reader *r, const Instruction *instruction);
// As the source spells it.
const char *function_name(Reader *r, uint32_t function_id);

// Starts the source map, and moves to the entry point's first line.
void begin_source_map(Reader *r, const Body *entry);
void finish_source_map(Reader *r);
// Gives the current frame its Scope. `caller` is NULL for the entry point.
void enter_function(Reader *r, const Frame *caller);
void locate_block(Reader *r, const Node *node);
// `node` ends in a conditional branch or a switch, which is about to be translated.
void locate_choice(Reader *r, const Node *node);
// False if it is no such instruction.
bool read_debug_instruction(Reader *r, const Instruction *instruction);

// Of a DebugLocalVariable or a DebugGlobalVariable, in scope 0. The line is 0 if it is unknown.
Location declared_location(Reader *r, const Instruction *variable);
// The current frame's Scope for a debug scope.
uint32_t scope_for(Reader *r, const Instruction *scope, const Instruction *inlined_at);
// The jump statement that the source has at the current line and column, if any.
ParkReason jump_in_source(Reader *r);
