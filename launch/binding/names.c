// An arg is named as in the source: the variable, the block, a member of a block without an
// instance name, or `instance.member`.
#include <string.h>

#include "launch/binding/binder.h"

typedef VEC(const char *) Names;

static bool is_named(const char *name)
{
    return name && *name;
}

static uint32_t member_count(const Resource *resource)
{
    return resource->type && resource->type->kind == TYPE_STRUCT ? resource->type->count : 0;
}

const char *resource_name(const Resource *resource)
{
    if (is_named(resource->name))
        return resource->name;
    // A reference gives its name to what it points to.
    if (member_count(resource) == 1 && is_named(resource->type->members[0].name) &&
        resource->type->members[0].type->kind != TYPE_POINTER)
        return resource->type->members[0].name;
    return is_named(resource->block_name) ? resource->block_name : "unnamed";
}

const char *member_path(Arena *arena, const Resource *resource, uint32_t member)
{
    const char *name = type_part(resource->type, member).name;
    return is_named(resource->name) ? arena_printf(arena, "%s.%s", resource->name, name) : name;
}

bool resource_needs_binding(const Resource *resource)
{
    if (resource->kind == RESOURCE_LDS)
        return resource->size == 0;
    return resource->kind != RESOURCE_TABLE && resource->kind != RESOURCE_SCRATCH &&
           !resource->fixed_sampler;
}

// dxc leaves a name's namespace out, and glslang does not.
static const char *without_namespace(const char *name, size_t length)
{
    while (length && name[length - 1] != ':')
        length--;
    return name + length;
}

static bool is_same_name(const char *name, const char *key, size_t length)
{
    const char *end = key + length;
    if (!memchr(key, ':', length) || !strchr(name, ':')) {
        name = without_namespace(name, strlen(name));
        key = without_namespace(key, length);
    }
    return key < end && strlen(name) == (size_t)(end - key) && !strncmp(name, key, strlen(name));
}

static bool names_whole(const Resource *resource, const char *key, size_t length)
{
    const char *names[] = {resource->name, resource->block_name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && is_same_name(names[i], key, length))
            return true;
    return false;
}

static const char *names_member(const Resource *resource, const char *key)
{
    const char *dot = strchr(key, '.');
    if (dot ? !names_whole(resource, key, (size_t)(dot - key)) : is_named(resource->name))
        return NULL;
    for (uint32_t i = 0; i < member_count(resource); i++)
        if (strcmp(type_part(resource->type, i).name, dot ? dot + 1 : key) == 0)
            return resource->type->members[i].name;
    return NULL;
}

static bool take_arg(Binder *binder, const Resource *resource, const Node *arg, Given *given)
{
    const char *member = names_member(resource, arg->key);
    bool is_only_member = member && member_count(resource) == 1 &&
                          resource->type->members[0].type->kind != TYPE_POINTER;
    if (arg->kind == NODE_EMPTY || (!member && !names_whole(resource, arg->key, strlen(arg->key))))
        return false;
    if (!member || (is_only_member && node_get(arg, "use"))) {
        *given = (Given){.whole = arg, .own = given->own};
        return true;
    }
    Node *renamed = node_copy(binder->arena, arg);
    renamed->key = member;
    if (is_only_member)
        *given = (Given){.own = given->own};
    VEC_PUSH(binder->arena, &given->members, renamed);
    return true;
}

Given given_for(Binder *binder, const Resource *resource)
{
    Given given = {0};
    const Node *shared = node_get(binder->plan->keys, "args");
    EACH_CHILD (child, shared)
        take_arg(binder, resource, child, &given);
    VEC_EACH (arg, &binder->plan->dispatches.items[binder->dispatch_index].args->children)
        if (take_arg(binder, resource, *arg, &given))
            given.own = *arg;
    return given;
}

static void add_name(Arena *arena, Names *names, const char *name)
{
    VEC_EACH (known, names)
        if (is_named(name) && strcmp(*known, name) == 0)
            return;
    if (is_named(name))
        VEC_PUSH(arena, names, name);
}

static void add_resource_names(Arena *arena, Names *names, const Program *program)
{
    VEC_EACH (resource, &program->interface.resources) {
        if (!resource_needs_binding(resource))
            continue;
        add_name(arena, names, resource->name);
        for (uint32_t i = 0; i < member_count(resource); i++)
            add_name(arena, names, member_path(arena, resource, i));
        add_name(arena, names, resource->block_name);
    }
}

static bool is_known(Binder *binder, const Program *const *programs, uint32_t count,
                     const char *key)
{
    for (uint32_t dispatch = 0; dispatch < count; dispatch++)
        VEC_EACH (resource, &programs[dispatch]->interface.resources)
            if ((resource_needs_binding(resource) || resource->kind == RESOURCE_TABLE) &&
                (names_whole(resource, key, strlen(key)) || names_member(resource, key)))
                return true;
    return count == binder->plan->dispatches.count &&
           (find_data(binder, key, NULL) ||
            find_data(binder, arena_printf(binder->arena, "%s[0]", key), NULL));
}

// A file that is shared by several programs, or a submission's, may hold more than this one needs.
static bool may_go_unused(const Plan *plan, const Node *arg)
{
    return plan->is_reference ||
           (arg->place.line && (plan->program_replaced || plan->deviation == DEVIATES_IN_INPUT ||
                                strcmp(arg->place.file, plan->path) != 0));
}

static bool check_args(Binder *binder, const Node *args, const Program *const *programs,
                       uint32_t count)
{
    EACH_CHILD (arg, args) {
        if (may_go_unused(binder->plan, arg) || is_known(binder, programs, count, arg->key))
            continue;
        Names names = {0};
        for (uint32_t dispatch = 0; dispatch < count; dispatch++)
            add_resource_names(binder->arena, &names, programs[dispatch]);
        VEC_PUSH(binder->arena, &names, NULL);
        return fail_unknown(binder->diagnostics, arg->place.line ? arg->place : NOWHERE, "argument",
                            arg->key, names.items);
    }
    return true;
}

bool check_arg_names(Binder *binder, const Program *const *programs)
{
    const Plan *plan = binder->plan;
    for (uint32_t dispatch = 0; dispatch < plan->dispatches.count; dispatch++)
        if (!check_args(binder, plan->dispatches.items[dispatch].args, programs + dispatch, 1))
            return false;
    return check_args(binder, node_get(plan->keys, "args"), programs, plan->dispatches.count);
}
