program: spheres.cl
global: [64, 64]
local: [8, 8]
args:
  spheres:
    - {ball: [0, 0, 10, 2], color: [1, 0.45, 0.2, 1]}
    - {ball: [-2.4, 1.7, 9, 1.1], color: [0.3, 0.7, 1, 1]}
    - {ball: [2.6, -1.4, 9, 1.3], color: [0.3, 0.9, 0.5, 1]}
    - {ball: [2.9, 3.1, 12, 1.6], color: [1, 0.85, 0.3, 1]}
    - {ball: [-1.3, -1.4, 7, 0.8], color: [0.9, 0.5, 0.9, 1]}
    - {ball: [-4.4, -3.9, 14, 1.7], color: [0.9, 0.9, 0.9, 1]}
    - {ball: [0.5, -3.1, 9, 0.7], color: [0.4, 0.5, 1, 1]}
    - {ball: [-0.6, 3.7, 10, 0.6], color: [1, 0.4, 0.4, 1]}
  picture: {size: 64x64, format: rgba32f}
tolerance: {absolute: 1e-3}
