program: chase.cl
global: 8192
local: 64
args:
  next: {count: 8448, fill: iota, start: 64}
  ends: {count: 8192}
