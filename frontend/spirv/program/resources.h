// Global variables and kernel arguments, as the Resources that a launch fills.
#pragma once

#include "frontend/spirv/program/flow.h"

// The pointer is good until the next Resource is added.
Resource *add_spirv_resource(Reader *r, ResourceKind kind, const char *name, const Type *type);
Value *resource_handle(Reader *r, const Resource *resource);

// Makes a Resource of everything that the shader binds, in the source's order, used or not.
void declare_bound_resources(Reader *r);
Item *read_global_variable(Reader *r, const Instruction *variable);
// One for each of the kernel's parameters.
Item **declare_kernel_arguments(Reader *r, const Body *kernel);
bool has_attribute(Reader *r, uint32_t parameter_id, SpvFunctionParameterAttribute attribute);

// Makes `out` point at a new table that starts as the constant `initial_id`, or zeros for id 0.
Resource *add_table(Reader *r, Item *out, const char *name, uint32_t initial_id);

// A shader's private array that only ever holds one constant, and is indexed at run time, is one
// table for all lanes rather than a copy for each.
void find_constant_tables(Reader *r);
bool is_constant_table(Reader *r, uint32_t variable_id);
// False if the variable is no such array.
bool read_constant_table(Reader *r, Item *out, uint32_t variable_id);

// One index into an array of resources. `marked` is whether the index is decorated NonUniform.
Pointer step_into_resources(Reader *r, Pointer pointer, Target *target, Value *index, bool marked);
void load_handles(Reader *r, Item *out, const Item *pointer);
// For a result that is decorated NonUniform.
void mark_nonuniform(Reader *r, Item *item);

static inline bool is_array_of_resources(const Shape *shape)
{
    return shape->type.kind == TYPE_ARRAY && !shape->is_image;
}
