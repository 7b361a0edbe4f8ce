program: registers.hlsl
groups: 2
args:
  mixes:
    - [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 0], [0, 0, 0, 2]]
    - [[0, 3, 0, 0], [0, 0, 3, 0], [3, 0, 0, 0], [0, 0, 0, 3]]
  colors: {count: 64, fill: iota}
