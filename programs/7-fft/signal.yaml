# cos(5x) + sin(20x) / 2, at 256 points.
global: 256
local: 256
args:
  signal: {file: signal.csv}
  spectrum: {count: 256}
tolerance: {absolute: 1e-3}
