program: transpose.hlsl
groups: [2, 2]
args:
  input: {count: 4096, fill: iota}
  output: {count: 4096}
