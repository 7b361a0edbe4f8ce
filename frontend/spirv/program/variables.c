#include "frontend/spirv/program/variables.h"

#include "base/text.h"
#include "frontend/spirv/module/debug_info.h"
#include "frontend/spirv/program/lifetimes.h"
#include "frontend/spirv/program/locations.h"
#include "frontend/spirv/program/tables.h"
#include "frontend/spirv/values/blocks.h"
#include "frontend/spirv/values/memory.h"

static void declare_local(Reader *r, Pointer local)
{
    ir_emit_immediate(&r->builder, IR_DECLARE, WIDTH_NONE, local.allocation->detail.immediate,
                      NULL);
}

uint32_t add_variable(Reader *r, const char *name, const Type *type, Location declared,
                      uint32_t resource)
{
    Residence residence = resource == NO_INDEX ? RESIDES_NOWHERE : RESIDES_IN_MEMORY;
    VEC_PUSH(r->arena, &r->program->source.variables,
             (Variable){name, type, declared, resource, .residence = residence});
    return r->program->source.variables.count - 1;
}

static void show_local(Reader *r, Pointer pointer, const char *name, const Type *type,
                       Location declared)
{
    local_at(r, pointer.allocation)->variable = add_variable(r, name, type, declared, NO_INDEX);
    notes_on_local(r, pointer.allocation)->call = r->frame ? r->frame->call : 0;
}

Pointer add_global_local(Reader *r, const char *name, const Type *type)
{
    Pointer pointer = add_temporary(r, type);
    if (name)
        show_local(r, pointer, name, type, (Location){0});
    declare_local(r, pointer);
    return pointer;
}

static bool is_compilers_own(const char *name)
{
    return !*name || strpbrk(name, "@.$") ||
           is_word_in(
               " indexable flattenTemp scalarCopy coordTemp storeTemp storeTempPre storeTempPost "
               "intermVec sizeQueryTemp byteAddrTemp tempArg tempReturn aggShadow compareValue ",
               name, strlen(name));
}

// Without debug variables: what users call a variable or parameter, or NULL if it is not theirs.
static const char *plain_name(Reader *r, uint32_t id)
{
    const char *name = name_or(r, id, ""), *suffix = strstr(name, ".addr");
    if (r->describes_variables || r->frame->is_hidden)
        return NULL;
    name = suffix ? arena_copy(r->arena, name, suffix - name) : name;
    return is_compilers_own(name) || !strcmp(name, r->is_kernel ? "retval" : "param") ? NULL : name;
}

void read_local_variable(Reader *r, Item *out)
{
    uint32_t id = r->cursor.instruction->result;
    if (read_constant_table(r, out, id))
        return;
    const Type *type = &pointee_of(r, out->shape)->type;
    Pointer pointer = add_temporary(r, type);
    set_pointer(r, out, pointer);
    out->target.is_volatile = is_decorated(r, id, SpvDecorationVolatile);
    const char *name = plain_name(r, id);
    if (name)
        show_local(r, pointer, name, type, (Location){.scope = r->frame->scope});
    declare_local(r, pointer);
    if (r->is_kernel && !strcmp(name_or(r, id, ""), "retval") && type->kind != TYPE_STRUCT)
        unset_result(r, pointer, pointee_of(r, out->shape));
    if (operand_count(r) > 1)
        store_through(r, out, operand(r, 1));
}

// Whether it points at the whole of a Local that has no Variable yet.
static bool is_unnamed_local(Reader *r, const Item *item)
{
    if (item->shape->type.kind != TYPE_POINTER || item->parts[PART_ALLOCATION]->op != IR_LOCAL)
        return false;
    const Local *local = local_at(r, item->parts[PART_ALLOCATION]);
    const Value *offset = item->parts[PART_OFFSET];
    return local->variable == NO_INDEX && ir_is_constant(offset) && !offset->bits &&
           local->type->size == target_shape(r, item)->type.size;
}

static Pointer local_of(const Item *item)
{
    return (Pointer){item->parts[PART_ALLOCATION], item->parts[PART_OFFSET]};
}

static Variable *variable_at(Reader *r, const Item *pointer)
{
    if (pointer->target.kind != TARGET_MEMORY || pointer->parts[PART_ALLOCATION]->op != IR_LOCAL ||
        !ir_is_constant(pointer->parts[PART_OFFSET]))
        return NULL;
    uint32_t index = local_at(r, pointer->parts[PART_ALLOCATION])->variable;
    return index == NO_INDEX ? NULL : &r->program->source.variables.items[index];
}

// A shader's parameter that points into a variable of the caller's.
static void show_alias(Reader *r, const Item *pointer, const char *name, Location declared)
{
    const Variable *target = r->is_kernel ? NULL : variable_at(r, pointer);
    if (!target)
        return;
    uint32_t stands_for = (uint32_t)(target - r->program->source.variables.items) + 1;
    uint32_t index = add_variable(r, name, &target_shape(r, pointer)->type, declared, NO_INDEX);
    Variable *alias = &r->program->source.variables.items[index];
    alias->stands_for = stands_for;
    alias->stands_at = (uint32_t)pointer->parts[PART_OFFSET]->bits;
    alias->is_alias = true;
}

// Shows a value that has no place of its own.
static void show_value(Reader *r, const Item *item, const char *name, Location declared)
{
    if (item->shape->type.kind == TYPE_POINTER)
        show_alias(r, item, name, declared);
    if (item->target.kind != TARGET_MEMORY || item->shape->type.kind == TYPE_POINTER)
        return;
    Pointer pointer = add_temporary(r, &item->shape->type);
    show_local(r, pointer, name, &item->shape->type, declared);
    store_parts(r, pointer, item->shape, item, false);
}

// glslang passes each argument in a variable of the caller's, made for that call alone. That
// variable is shown as the parameter.
void bind_parameter(Reader *r, const Instruction *parameter, Item *argument)
{
    Item *item = new_item(r, shape_of(r, parameter->type));
    copy_item(r, item, argument);
    if (has_attribute(r, parameter->result, SpvFunctionParameterAttributeByVal)) {
        Shape *shape = pointee_of(r, item->shape);
        Pointer copy = add_temporary(r, &shape->type);
        copy_object(r, copy, memory_pointer_of(r, item), shape);
        notes_on_local(r, copy.allocation)->used = true;
        item = new_item(r, item->shape);
        set_pointer(r, item, copy);
    }
    define_item(r, parameter->result, item);
    const char *name = r->is_kernel ? NULL : plain_name(r, parameter->result);
    if (!strcmp(name_or(r, parameter->result, ""), "@this") ||
        !strcmp(name_or(r, parameter->result, ""), "param.this"))
        name = "this";
    if (name && is_unnamed_local(r, item))
        show_local(r, local_of(item), name, &target_shape(r, item)->type, r->builder.location);
    else if (name)
        show_value(r, item, name, r->builder.location);
}

void note_copy_back(Reader *r, const Item *to, const Item *from)
{
    Variable *parameter = variable_at(r, from), *argument = variable_at(r, to);
    // Only a parameter lives in its caller, and is named by a later call.
    if (!parameter || !argument || parameter == argument || from->parts[PART_OFFSET]->bits ||
        notes_on_local(r, from->parts[PART_ALLOCATION])->call <= r->frame->call ||
        to->parts[PART_OFFSET]->bits + parameter->type->size > argument->type->size)
        return;
    parameter->stands_for = (uint32_t)(argument - r->program->source.variables.items) + 1;
    parameter->stands_at = (uint32_t)to->parts[PART_OFFSET]->bits;
}

static Location place_of_declaration(Reader *r, const Instruction *variable)
{
    Location declared = declared_location(r, variable);
    declared = declared.line ? declared : r->builder.location;
    declared.scope = scope_for(r, debug_link(r, variable, 5), r->frame->inlined_at);
    return declared;
}

// The DebugLocalVariable that a DebugDeclare or DebugValue is about, if it is of any use.
static const Instruction *described_variable(Reader *r, const Instruction *at)
{
    const Instruction *variable = debug_link(r, at, 0);
    const char *name = debug_string(r, variable, 0);
    bool usable = debug_kind(r, variable) == DEBUG(LocalVariable) && name &&
                  !is_compilers_own(name) && item_is_available(r, debug_operand(at, 1));
    return usable ? variable : NULL;
}

static void read_declaration(Reader *r, const Instruction *declaration)
{
    const Instruction *variable = described_variable(r, declaration);
    if (!variable)
        return;
    const Item *item = item_of(r, debug_operand(declaration, 1));
    const char *name = debug_string(r, variable, 0);
    Location declared = place_of_declaration(r, variable);
    if (is_constant_table(r, debug_operand(declaration, 1))) {
        add_variable(r, name, &target_shape(r, item)->type, declared,
                     item->parts[PART_ALLOCATION]->detail.immediate);
    } else if (is_unnamed_local(r, item)) {
        Pointer local = local_of(item);
        show_local(r, local, name,
                   source_type_of(r, debug_link(r, variable, 1), &target_shape(r, item)->type),
                   declared);
        // Only clang puts a declaration where the source has it.
        if (r->is_kernel && !notes_on_local(r, local.allocation)->used)
            declare_local(r, local);
    } else {
        show_value(r, item, name, declared);
    }
}

// An optimiser's note that a variable now has a value. Pieces and expressions are left out.
static void read_described_value(Reader *r, const Instruction *description)
{
    const Instruction *variable = described_variable(r, description);
    const Instruction *expression = debug_link(r, description, 2);
    if (!variable || debug_operand(expression, 0) || debug_operand(description, 3))
        return;
    const Item *item = item_of(r, debug_operand(description, 1));
    Id *id = id_at(r, variable->result);
    if (item->target.kind != TARGET_MEMORY)
        return;
    if (id->index_call != r->frame->call) {
        Pointer local = add_temporary(r, &item->shape->type);
        show_local(r, local, debug_string(r, variable, 0),
                   source_type_of(r, debug_link(r, variable, 1), &item->shape->type),
                   place_of_declaration(r, variable));
        id->index_call = r->frame->call;
        id->index = local.allocation->detail.immediate;
    }
    if (r->function->locals.items[id->index].type == &item->shape->type)
        store_parts(r, (Pointer){ir_local(&r->builder, id->index), u32(r, 0)}, item->shape, item,
                    false);
}

// glslang 15 leaves a body's scope before its return, which still stands on the body's last line.
static bool is_just_for_return(const Instruction *scope)
{
    return scope[1].opcode == SpvOpReturn && scope[-1].opcode != SpvOpLabel;
}

bool read_debug_instruction(Reader *r, const Instruction *instruction)
{
    uint32_t kind = debug_kind(r, instruction);
    r->frame->has_line |= line_number_of(r, instruction) != 0;
    if (line_number_of(r, instruction))
        move_to_line(r, instruction);
    else if (kind == DEBUG(Scope) && !is_just_for_return(instruction))
        move_to_scope(r, instruction);
    else if (kind == DEBUG(Declare) && !r->frame->is_hidden)
        read_declaration(r, instruction);
    else if (kind == DEBUG(Value) && !r->frame->is_hidden)
        read_described_value(r, instruction);
    return kind != NO_INDEX || instruction->opcode == SpvOpLine ||
           instruction->opcode == SpvOpNoLine || instruction_set_of(r, instruction) == SET_IGNORED;
}
