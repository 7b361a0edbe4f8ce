// YAML as a tree whose nodes know where they were written, and ways to read typed values from it.
// Every reader takes NULL for "not given": it then succeeds and leaves its result alone.
#pragma once

#include "base/confinement.h"
#include "base/text.h"

typedef enum NodeKind { NODE_EMPTY, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind;
    const char *key;    // in its map; the items of a list have the list's
    const char *text;   // never NULL; "" unless it is a scalar
    const char *folder; // that its paths are relative to
    Place place;
    VEC(const struct Node *) children;
    const Confinement *confinement; // NULL unless it comes from an untrusted file
} Node;

enum { MAX_DOCUMENT_SIZE = 16 << 20, MAX_DOCUMENT_DEPTH = 64, MAX_ALIASED_NODES = 4 << 20 };

// These return NULL after an error.
const Node *document_read(Arena *arena, const char *path, Diagnostics *diagnostics);
const Node *document_read_confined(Arena *arena, const char *path, const Confinement *confinement,
                                   Diagnostics *diagnostics);
// The root takes its key, folder and place from `origin`; line 0 there leaves out lines.
const Node *document_parse(Arena *arena, const char *text, const Node *origin,
                           Diagnostics *diagnostics);

// A shallow copy that can be changed. NULL gives an empty map.
Node *node_copy(Arena *arena, const Node *node);
// A scalar with the place and folder of `origin`.
Node *node_scalar(Arena *arena, const Node *origin, const char *key, const char *text);
// Adds the child at the end, in place of any with the same key.
void node_put(Arena *arena, Node *map, const Node *child);
void node_remove(Node *map, const char *key);

// NULL unless `map` is a map in which the key has a value.
const Node *node_get(const Node *map, const char *key);
// A list's length. Anything else but NULL counts as a list of itself.
uint32_t node_count(const Node *node);
const Node *node_at(const Node *node, uint32_t index);
// `child` is each of a node's children in turn. The node may be NULL.
#define EACH_CHILD(child, node)                                                            \
    for (const Node *(child), *const *child##_at = (node) ? (node)->children.items : NULL; \
         child##_at && child##_at < (node)->children.items + (node)->children.count &&     \
         ((child) = *child##_at);                                                          \
         child##_at++)

// Fails with "unknown WHAT `word`", and suggests the closest of `known` or lists them.
bool fail_unknown(Diagnostics *diagnostics, Place place, const char *what, const char *word,
                  const char *const *known);
// Fails with "`key` needs WANTED, not ...".
bool node_fail(const Node *node, const char *wanted, Diagnostics *diagnostics);

// A map with no other keys than these; NULL allows any.
bool node_map(const Node *node, const char *const *keys, Diagnostics *diagnostics);
bool node_text(const Node *node, const char **text, Diagnostics *diagnostics);
bool node_path(Arena *arena, const Node *node, const char **path, Diagnostics *diagnostics);
bool node_bool(const Node *node, bool *value, Diagnostics *diagnostics);
bool node_real(const Node *node, double *value, Diagnostics *diagnostics);
bool node_uint64(const Node *node, uint64_t min, uint64_t max, uint64_t *value,
                 Diagnostics *diagnostics);
bool node_uint(const Node *node, uint32_t min, uint32_t max, uint32_t *value,
               Diagnostics *diagnostics);
// The position of its word among `words`.
bool node_choice(const Node *node, const char *const *words, uint32_t *choice,
                 Diagnostics *diagnostics);

typedef struct Sizes {
    uint32_t count;
    uint32_t values[4];
} Sizes;

// From `fewest` to `most` whole numbers, each at least `min`: 64, [8, 8], "8,8" or "8x8".
bool node_sizes(const Node *node, uint32_t fewest, uint32_t most, uint32_t min, Sizes *sizes,
                Diagnostics *diagnostics);
