groups: [4, 4]
args:
  photo: {size: 64x64, pattern: checker, cell: 12, color: [1, 0.7, 0.2], background: [0.1, 0.2, 0.5]}
  blurred: {size: 64x64}
