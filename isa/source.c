#include "isa/source.h"

#include <string.h>

Place source_place(const SourceMap *source, Location location)
{
    if (location.file >= source->files.count)
        return NOWHERE;
    return (Place){source->files.items[location.file].path, location.line, location.column};
}

const char *source_line(Arena *arena, const SourceMap *source, uint32_t file, uint32_t line)
{
    const char *at = line && file < source->files.count ? source->files.items[file].text : NULL;
    while (at && --line) {
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return at && *at ? arena_copy(arena, at, strcspn(at, "\n")) : NULL;
}

uint32_t source_function_scope(const SourceMap *source, uint32_t scope)
{
    while (scope && !source->scopes.items[scope].function)
        scope = source->scopes.items[scope].parent;
    return scope;
}
