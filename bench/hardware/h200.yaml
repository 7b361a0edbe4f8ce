# An H200 is an H100 with faster memory.
base: hopper
name: h200
memory_bytes_per_cycle: 17
