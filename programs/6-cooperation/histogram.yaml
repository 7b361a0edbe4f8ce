program: histogram.cl
global: 4096
local: 256
args:
  pixels: {count: 4096, fill: random}
  bins: {count: 8}
