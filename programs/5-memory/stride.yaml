program: stride.cl
global: 4096
local: 64
args:
  input: {count: 4096, fill: iota}
  output: {count: 4096}
