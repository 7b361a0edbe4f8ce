#!/usr/bin/python3
"""Set wavestep's register counts beside those of clang's AMDGPU back end, as Markdown.

    registers.py KERNEL.cl...

Each file holds one kernel. Needs Debian's clang-15 and rocm-device-libs.
"""
import argparse
import json
import re
import subprocess
from pathlib import Path


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def clang_counts(clang: str, bitcode: Path, kernel: Path) -> list[int]:
    assembly = output_of([clang, "-x", "cl", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa",
                          "-mcpu=gfx1030", "-O3", "-fno-unroll-loops", "-S", "-o", "-",
                          f"--rocm-device-lib-path={bitcode}", str(kernel)])
    return [int(re.findall(rf"\.{kind}gpr_count:\s+(\d+)", assembly)[0]) for kind in "vs"]


def wavestep_counts(wavestep: str, kernel: Path) -> list[int]:
    stats = json.loads(output_of([wavestep, "isa", str(kernel), "--gpu", "rdna2", "--json"]))["stats"]
    return [stats["vgprs"], stats["sgprs"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kernels", nargs="+", type=Path)
    parser.add_argument("--clang", default="clang-15")
    parser.add_argument("--bitcode", type=Path,
                        default=next(Path("/usr/lib").glob("*/amdgcn/bitcode"), None))
    parser.add_argument("--wavestep", default="build/wavestep")
    options = parser.parse_args()
    print("| Kernel | VGPRs | clang | SGPRs | clang |\n|---|--:|--:|--:|--:|")
    for kernel in options.kernels:
        ours = wavestep_counts(options.wavestep, kernel)
        theirs = clang_counts(options.clang, options.bitcode, kernel)
        print(f"| {kernel.stem} | {ours[0]} | {theirs[0]} | {ours[1]} | {theirs[1]} |")


if __name__ == "__main__":
    main()
