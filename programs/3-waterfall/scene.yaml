# The triangle and the textures of this chapter. Its left edge runs along a seam between materials,
# as the outline of an object does.
target: 48x48
clear: [0.06, 0.07, 0.09, 1]
triangles:
  - vertices:
      - {position: [23.5, 1], uv: [0.734375, 0.03125]}
      - {position: [46.75, 30.25], uv: [1.4609375, 0.9453125]}
      - {position: [1.5, 45], uv: [0.046875, 1.40625]}
args:
  textures:
    - {size: 16, pattern: checker, cell: 2, color: [0.8, 0.4, 0.0], background: [0.6, 0.3, 0.0]}
    - {size: 16, pattern: checker, cell: 2, color: [0.4, 0.8, 1.0], background: [0.3, 0.6, 0.75]}
    - {size: 16, pattern: checker, cell: 2, color: [0.0, 0.6, 0.4], background: [0.0, 0.45, 0.3]}
    - {size: 16, pattern: checker, cell: 2, color: [1.0, 0.8, 0.2], background: [0.75, 0.6, 0.15]}
    - {size: 16, pattern: checker, cell: 2, color: [0.0, 0.4, 0.8], background: [0.0, 0.3, 0.6]}
    - {size: 16, pattern: checker, cell: 2, color: [0.8, 0.4, 0.6], background: [0.6, 0.3, 0.45]}
  tiled: {filter: nearest, mip: nearest}
reference: reference.cl
tolerance: {absolute: 0.005}
