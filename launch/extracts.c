#include "launch/extracts.h"

#include <string.h>

#include "launch/data/numbers.h"
#include "launch/data/printing.h"
#include "launch/file/plan.h"

static void add_print(const Run *run, Extracts *extracts, const Data *data, const char *name)
{
    VEC_EACH (earlier, &extracts->prints)
        if (strcmp(earlier->label, name) == 0)
            return;
    VEC_PUSH(run->arena, &extracts->prints, (Extract){data, name});
}

// The name of an array of resources stands for all its slots.
static bool add_slots(const Run *run, Extracts *extracts, const char *name)
{
    bool found = false;
    VEC_EACH (data, &run->data) {
        if (strncmp(data->name, name, strlen(name)) == 0 && data->name[strlen(name)] == '[') {
            add_print(run, extracts, data, data->name);
            found = true;
        }
    }
    return found;
}

static bool find_prints(const Run *run, Extracts *extracts, const Node *names,
                        Diagnostics *diagnostics)
{
    for (uint32_t i = 0; i < node_count(names); i++) {
        const char *name = node_at(names, i)->text;
        if (add_slots(run, extracts, name))
            continue;
        const Data *data = run_data(run, name, diagnostics);
        if (!data)
            return false;
        add_print(run, extracts, data, name);
    }
    return true;
}

static bool find_saves(const Run *run, Extracts *extracts, const Node *pairs,
                       Diagnostics *diagnostics)
{
    EACH_CHILD (pair, pairs) {
        Extract extract = {run_data(run, pair->key, diagnostics), NULL};
        if (!extract.data || !node_path(run->arena, pair, &extract.label, diagnostics) ||
            !data_can_save(extract.data, extract.label, pair->place, diagnostics))
            return false;
        VEC_PUSH(run->arena, &extracts->saves, extract);
    }
    return true;
}

bool extracts_find(const Run *run, Extracts *extracts, Diagnostics *diagnostics)
{
    const Node *keys = run->workload->plan->keys;
    return find_prints(run, extracts, node_get(keys, "print"), diagnostics) &&
           find_saves(run, extracts, node_get(keys, "save"), diagnostics);
}

bool extracts_save(const Extracts *extracts, Diagnostics *diagnostics)
{
    bool saved = true;
    VEC_EACH (extract, &extracts->saves)
        saved &= data_save(extract->data, extract->label, diagnostics);
    return saved;
}

void extracts_print(const Extracts *extracts, FILE *stream)
{
    VEC_EACH (extract, &extracts->prints) {
        print_data(stream, extract->data);
        fputc('\n', stream);
    }
}
