# An image of 256x64 bytes, and one more row below it.
program: soften.cl
local: 64
args:
  image: {type: uchar, count: 16640, fill: random}
  soft: {type: uchar, count: 16384}
