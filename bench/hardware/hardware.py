#!/usr/bin/python3
"""Hold the timing model against a real GPU.

    hardware.py measure > times.csv       time kernels.cl on the first OpenCL GPU (needs pyopencl)
    hardware.py compare times.csv         print measured against predicted slowdown, as Markdown

Powers of two may be used to calibrate a profile. The other points are held out.
"""
import argparse
import csv
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

KERNELS = Path(__file__).with_name("kernels.cl")
CALIBRATION, HELD_OUT = (1, 2, 4, 8, 16, 32), (3, 5, 6, 12, 20, 24)
POINTS = sorted(CALIBRATION + HELD_OUT)
GROUP, RUNS = 256, 15


class Benchmark(NamedTuple):
    name: str
    items: int
    rounds: int
    input_floats: int
    scale: int  # a device runs this many times the items, which drowns its launch overhead


BENCHMARKS = (
    Benchmark("branches", 132 * 2048, 64, 1, 64),
    Benchmark("strides", 1 << 21, 16, 1 << 27, 1),
    Benchmark("banks", 132 * 2048, 64, 1, 64),
)


def measure() -> None:
    import numpy as np
    import pyopencl as cl

    gpus = [d for p in cl.get_platforms() for d in p.get_devices() if d.type & cl.device_type.GPU]
    if not gpus:
        sys.exit("no OpenCL GPU was found")
    context = cl.Context(gpus[:1])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    program = cl.Program(context, KERNELS.read_text()).build(cache_dir=False)
    print(f"# {gpus[0].name}, driver {gpus[0].driver_version}; median of {RUNS} runs")
    print("benchmark,n,microseconds")
    for benchmark in BENCHMARKS:
        kernel, items = cl.Kernel(program, benchmark.name), benchmark.items * benchmark.scale
        ones = np.ones(benchmark.input_floats, np.float32)
        source = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=ones)
        result = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4 * items)
        times: dict[int, list[float]] = {n: [] for n in POINTS}
        # Taking the points in turn spreads any drift of the clock over all of them.
        for n in POINTS * RUNS:
            arguments = source, result, np.uint32(n), np.uint32(benchmark.rounds)
            event = kernel(queue, (items,), (GROUP,), *arguments)
            event.wait()
            times[n].append((event.profile.end - event.profile.start) / 1e3 / benchmark.scale)
        for n in POINTS:
            print(f"{benchmark.name},{n},{statistics.median(times[n]):.2f}")


def predict(wavestep: str, gpu: str, benchmark: Benchmark, n: int) -> float:
    command = [wavestep, "run", str(KERNELS), "--entry", benchmark.name, "--gpu", gpu, "--json",
               "--global", str(benchmark.items), "--local", str(GROUP),
               "--arg", f"input={{count: {benchmark.input_floats}, fill: zero}}",
               "--arg", f"result={{count: {benchmark.items}}}",
               "--arg", f"n={n}", "--arg", f"rounds={benchmark.rounds}"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return float(json.loads(output)["stats"]["microseconds"])


def compare(times_file: Path, wavestep: str, gpu: str, points: list[int]) -> None:
    lines = [line for line in times_file.read_text().splitlines() if not line.startswith("#")]
    times = {(r["benchmark"], int(r["n"])): float(r["microseconds"]) for r in csv.DictReader(lines)}
    errors: dict[bool, list[float]] = {False: [], True: []}
    for benchmark in BENCHMARKS:
        measured = {n: times[benchmark.name, n] for n in points}
        predicted = {n: predict(wavestep, gpu, benchmark, n) for n in points}
        print(f"\n{benchmark.name}: n = 1 takes {measured[1]:.1f} us, predicted {predicted[1]:.1f}\n")
        rows = [["n"], ["---"], ["measured"], ["predicted"], ["error"]]
        for n in points[1:]:
            real, model = measured[n] / measured[1], predicted[n] / predicted[1]
            errors[n in HELD_OUT].append(abs(model / real - 1))
            cells = (f"*{n}*" if n in HELD_OUT else str(n), "--:", f"{real:.2f}", f"{model:.2f}",
                     f"{model / real - 1:+.0%}")
            for row, cell in zip(rows, cells):
                row.append(cell)
        print("\n".join(f"| {' | '.join(row)} |" for row in rows))
        swapped = [(a, b) for a in points for b in points
                   if measured[a] < measured[b] and predicted[a] >= predicted[b]]
        print(f"\npairs that the model does not put in the measured order: {swapped or 'none'}")
    for held_out, values in errors.items():
        if values:
            print(f"\n{'held out' if held_out else 'calibration'}: {len(values)} points, "
                  f"median error {statistics.median(values):.1%}, worst {max(values):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("measure")
    comparing = commands.add_parser("compare")
    comparing.add_argument("times", type=Path)
    comparing.add_argument("--gpu", default="hopper")
    comparing.add_argument("--wavestep", default="build/wavestep")
    comparing.add_argument("--calibrate", action="store_true", help="leave the held-out points unseen")
    options = parser.parse_args()
    if options.command == "measure":
        measure()
    else:
        points = list(CALIBRATION) if options.calibrate else POINTS
        compare(options.times, options.wavestep, options.gpu, points)


if __name__ == "__main__":
    main()
