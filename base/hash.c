#include "base/hash.h"

#include <string.h>

#include "base/random.h"

enum { FIRST_CAPACITY = 16 };

struct HashEntry {
    const void *key; // NULL if the entry is free
    size_t size;
    uint32_t hash, value;
};

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    hash = mix_bits(hash + size); // or zeros at the end would not count
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, MIN(size - at, sizeof word));
        hash = mix_bits(hash ^ word) + 1;
    }
    return hash;
}

static HashEntry *find_entry(const HashTable *table, HashEntry wanted)
{
    for (uint32_t at = wanted.hash;; at++) {
        HashEntry *entry = &table->entries[at & (table->capacity - 1)];
        if (!entry->key || (entry->hash == wanted.hash && entry->size == wanted.size &&
                            memcmp(entry->key, wanted.key, wanted.size) == 0))
            return entry;
    }
}

static void grow(Arena *arena, HashTable *table)
{
    HashTable old = *table;
    table->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    table->entries = ARENA_ARRAY(arena, HashEntry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_entry(table, old.entries[i]) = old.entries[i];
}

uint32_t hash_get(const HashTable *table, const void *key, size_t size)
{
    HashEntry wanted = {key, size, (uint32_t)hash_bytes(0, key, size), 0};
    return table->count ? find_entry(table, wanted)->value : 0;
}

uint32_t *hash_at(Arena *arena, HashTable *table, const void *key, size_t size)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    HashEntry wanted = {key, size, (uint32_t)hash_bytes(0, key, size), 0},
              *entry = find_entry(table, wanted);
    if (!entry->key) {
        *entry = wanted;
        entry->key = arena_copy(arena, key, size);
        table->count++;
    }
    return &entry->value;
}
