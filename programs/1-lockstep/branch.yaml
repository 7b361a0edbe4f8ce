# Half of the work-items end at 2 - 2/256, and half at the opposite.
program: branch.cl
global: 128
local: 64
args:
  data: {count: 128}
  run: 32
