program: divergence.cl
global: 256
local: 64
args:
  data: {count: 256, fill: iota}
expect:
  findings: none
  values:
    data: {file: divergence.csv}
  stats: {lane_utilization: {min: 0.95}}
