// Which wave is ready first: a tournament tree over the wave slots. An update plays one match on
// each level, at places known beforehand, so it has no branch to mispredict.
#pragma once

#include "base/arena.h"

#define NEVER UINT64_MAX

enum { QUEUE_SLOT_BITS = 20 };

// A key is a cycle above a slot. Node 1 is the root, and the leaves start at `leaves`.
typedef struct Queue {
    uint64_t *keys;
    uint32_t leaves;
} Queue;

static inline Queue queue_create(Arena *arena, uint32_t slots)
{
    Queue queue = {.leaves = 1};
    while (queue.leaves < slots)
        queue.leaves *= 2;
    queue.keys = ARENA_ARRAY(arena, uint64_t, 2 * queue.leaves);
    for (uint32_t node = 0; node < 2 * queue.leaves; node++)
        queue.keys[node] = NEVER;
    return queue;
}

// A `cycle` of NEVER takes the slot out.
static inline void queue_set(Queue queue, uint32_t slot, uint64_t cycle)
{
    uint64_t key = cycle == NEVER ? NEVER : cycle << QUEUE_SLOT_BITS | slot;
    for (uint32_t node = queue.leaves + slot; node; node /= 2) {
        queue.keys[node] = key;
        key = MIN(key, queue.keys[node ^ 1]);
    }
}

static inline bool queue_is_empty(Queue queue)
{
    return queue.keys[1] == NEVER;
}

static inline uint32_t queue_first_slot(Queue queue)
{
    return queue.keys[1] & ((1U << QUEUE_SLOT_BITS) - 1);
}

static inline uint64_t queue_first_cycle(Queue queue)
{
    return queue.keys[1] >> QUEUE_SLOT_BITS;
}
