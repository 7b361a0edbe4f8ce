// POSIX has no way for a program to find its own file, so this is the one place that asks by
// system.
#include <limits.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/file.h"

char *executable_folder(Arena *arena)
{
    char link[PATH_MAX] = "/proc/self/exe", path[PATH_MAX];
#ifdef __APPLE__
    uint32_t size = sizeof link;
    _NSGetExecutablePath(link, &size);
#endif
    return realpath(link, path) ? path_folder(arena, path) : NULL;
}
