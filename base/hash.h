// A hash table in an arena, from strings of bytes to numbers. A zeroed HashTable is empty.
#pragma once

#include "base/arena.h"

typedef struct HashEntry HashEntry;

typedef struct HashTable {
    HashEntry *entries;
    uint32_t count, capacity;
} HashTable;

// 0 if the key has no entry.
uint32_t hash_get(const HashTable *table, const void *key, size_t size);
// The key's number, which starts as 0. The key is copied; the pointer lasts until the next call.
uint32_t *hash_at(Arena *arena, HashTable *table, const void *key, size_t size);

// Continues `hash`, which may start as anything.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
