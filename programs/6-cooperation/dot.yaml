# Each group of 64 gives one part of the dot product: 2 * (0 + ... + 63), then 2 * (64 + ... + 127).
global: 128
args:
  a: {count: 128, fill: iota}
  b: {count: 128, fill: 2}
  sums: {count: 2}
