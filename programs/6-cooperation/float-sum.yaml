# 0.1 + 0.2 + ... + 12.8 is 825.6.
program: float-sum.cl
global: 128
local: 8
wave: 8
args:
  terms: {count: 128, fill: iota, start: 0.1, step: 0.1}
