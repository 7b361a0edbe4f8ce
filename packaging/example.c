// Runs a shader that has a buffer of floats named `values`, and prints what comes out.
//
//     cc example.c $(pkg-config --cflags --libs wavestep) && ./a.out shader.hlsl
#include <stdio.h>
#include <wavestep.h>

int main(int argc, char **argv)
{
    const char *options[] = {"wave=32", "arg=values={type: float, count: 4}", NULL};
    WavestepRun *run = wavestep_open(argc > 1 ? argv[1] : "shader.hlsl", options);

    float *values = wavestep_data(run, "values", NULL);
    for (int i = 0; values && i < 4; i++)
        values[i] = (float)i;

    WavestepStatus status = wavestep_simulate(run);
    if (status == WAVESTEP_UNUSABLE)
        fputs(wavestep_report(run), stderr);
    else if (values)
        printf("%g %g %g %g, in %g cycles\n", values[0], values[1], values[2], values[3],
               wavestep_stat(run, "cycles"));

    const WavestepFinding *finding = NULL;
    for (size_t i = 0; (finding = wavestep_finding(run, i)); i++)
        printf("line %u: %s: %s\n", finding->line, finding->kind, finding->message);

    wavestep_close(run);
    return (int)status;
}
