# Twelve cards with a leaf on each, from front to back.
target: 64x64
clear: [0.06, 0.07, 0.09, 1]
args:
  shaded: [0]
tolerance: {absolute: 1e-3}
triangles:
  - vertices:
      - {position: [23, 61, 0.125], uv: [0, 0]}
      - {position: [23, 23, 0.125], uv: [1, 0]}
      - {position: [41, 23, 0.125], uv: [1, 1]}
      - {position: [41, 61, 0.125], uv: [0, 1]}
  - vertices:
      - {position: [24, 56, 0.1875], uv: [0, 0]}
      - {position: [42, 21, 0.1875], uv: [1, 0]}
      - {position: [59, 30, 0.1875], uv: [1, 1]}
      - {position: [40, 66, 0.1875], uv: [0, 1]}
  - vertices:
      - {position: [24, 66, 0.25], uv: [0, 0]}
      - {position: [5, 30, 0.25], uv: [1, 0]}
      - {position: [22, 21, 0.25], uv: [1, 1]}
      - {position: [40, 56, 0.25], uv: [0, 1]}
  - vertices:
      - {position: [20, 58, 0.3125], uv: [0, 0]}
      - {position: [32, 10, 0.3125], uv: [1, 0]}
      - {position: [56, 15, 0.3125], uv: [1, 1]}
      - {position: [44, 64, 0.3125], uv: [0, 1]}
  - vertices:
      - {position: [20, 64, 0.375], uv: [0, 0]}
      - {position: [8, 15, 0.375], uv: [1, 0]}
      - {position: [32, 10, 0.375], uv: [1, 1]}
      - {position: [44, 58, 0.375], uv: [0, 1]}
  - vertices:
      - {position: [26, 54, 0.4375], uv: [0, 0]}
      - {position: [55, 30, 0.4375], uv: [1, 0]}
      - {position: [67, 44, 0.4375], uv: [1, 1]}
      - {position: [38, 68, 0.4375], uv: [0, 1]}
  - vertices:
      - {position: [26, 68, 0.5], uv: [0, 0]}
      - {position: [-3, 44, 0.5], uv: [1, 0]}
      - {position: [9, 30, 0.5], uv: [1, 1]}
      - {position: [38, 54, 0.5], uv: [0, 1]}
  - vertices:
      - {position: [23, 54, 0.5625], uv: [0, 0]}
      - {position: [51, 15, 0.5625], uv: [1, 0]}
      - {position: [70, 29, 0.5625], uv: [1, 1]}
      - {position: [41, 68, 0.5625], uv: [0, 1]}
  - vertices:
      - {position: [23, 68, 0.625], uv: [0, 0]}
      - {position: [-6, 29, 0.625], uv: [1, 0]}
      - {position: [13, 15, 0.625], uv: [1, 1]}
      - {position: [41, 54, 0.625], uv: [0, 1]}
  - vertices:
      - {position: [18, 61, 0.6875], uv: [0, 0]}
      - {position: [18, 2, 0.6875], uv: [1, 0]}
      - {position: [46, 2, 0.6875], uv: [1, 1]}
      - {position: [46, 61, 0.6875], uv: [0, 1]}
  - vertices:
      - {position: [29, 54, 0.75], uv: [0, 0]}
      - {position: [59, 40, 0.75], uv: [1, 0]}
      - {position: [65, 55, 0.75], uv: [1, 1]}
      - {position: [35, 68, 0.75], uv: [0, 1]}
  - vertices:
      - {position: [29, 68, 0.8125], uv: [0, 0]}
      - {position: [-1, 55, 0.8125], uv: [1, 0]}
      - {position: [5, 40, 0.8125], uv: [1, 1]}
      - {position: [35, 54, 0.8125], uv: [0, 1]}
