# A room with 48 lights. The first pass bins them; the second draws the room, back to front, with
# the lesson's own shader. The lists have room for a GRID of up to 32.
args:
  lights: {file: lights.csv}
  lists: {count: 50176}
tolerance: {absolute: 0.02}
passes:
  - {name: bin, program: bin.hlsl, global: 1024}
  - name: shade
    target: 256x144
    clear: [0.02, 0.02, 0.03, 1]
    triangles:
      - normal: [0, 1, 0]  # floor
        vertices:
          - {position: [-58.625, 215.75, 0.5, 2.720], world: [0, 0, 0]}
          - {position: [40.875, 56.625, 0.5, 9.723], world: [0, 0, 8]}
          - {position: [165, 46.625, 0.5, 11.583], world: [8, 0, 8]}
          - {position: [295.625, 126, 0.5, 4.580], world: [8, 0, 0]}
      - normal: [0, 0, -1]  # back wall
        vertices:
          - {position: [40.875, 56.625, 0.5, 9.723], world: [0, 0, 8]}
          - {position: [22.5, -21.125, 0.5, 8.027], world: [0, 4, 8]}
          - {position: [171.375, -18.125, 0.5, 9.887], world: [8, 4, 8]}
          - {position: [165, 46.625, 0.5, 11.583], world: [8, 0, 8]}
      - normal: [1, 0, 0]  # left wall
        vertices:
          - {position: [-58.625, 215.75, 0.5, 2.720], world: [0, 0, 0]}
          - {position: [-367.75, -129.75, 0.5, 1.024], world: [0, 4, 0]}
          - {position: [22.5, -21.125, 0.5, 8.027], world: [0, 4, 8]}
          - {position: [40.875, 56.625, 0.5, 9.723], world: [0, 0, 8]}
      - normal: [-1, 0, 0]  # right wall
        vertices:
          - {position: [165, 46.625, 0.5, 11.583], world: [8, 0, 8]}
          - {position: [171.375, -18.125, 0.5, 9.887], world: [8, 4, 8]}
          - {position: [394.25, -49.5, 0.5, 2.884], world: [8, 4, 0]}
          - {position: [295.625, 126, 0.5, 4.580], world: [8, 0, 0]}
      - normal: [0, 0, -1]  # pillar, front
        vertices:
          - {position: [137.375, 67.5, 0.5, 8.259], world: [5, 0, 5]}
          - {position: [139.875, -24.625, 0.5, 6.564], world: [5, 4, 5]}
          - {position: [162.875, -24, 0.5, 6.796], world: [6, 4, 5]}
          - {position: [155.875, 65.5, 0.5, 8.492], world: [6, 0, 5]}
      - normal: [-1, 0, 0]  # pillar, side
        vertices:
          - {position: [131.875, 60.625, 0.5, 9.135], world: [5, 0, 6]}
          - {position: [132.75, -22.375, 0.5, 7.439], world: [5, 4, 6]}
          - {position: [139.875, -24.625, 0.5, 6.564], world: [5, 4, 5]}
          - {position: [137.375, 67.5, 0.5, 8.259], world: [5, 0, 5]}
      - normal: [0, 0, -1]  # block, front
        vertices:
          - {position: [60, 92.75, 0.5, 6.133], world: [1.5, 0, 3.5]}
          - {position: [57.625, 80.875, 0.5, 5.921], world: [1.5, 0.5, 3.5]}
          - {position: [99.625, 76.125, 0.5, 6.269], world: [3, 0.5, 3.5]}
          - {position: [100.625, 87.5, 0.5, 6.481], world: [3, 0, 3.5]}
      - normal: [0, 1, 0]  # block, top
        vertices:
          - {position: [57.625, 80.875, 0.5, 5.921], world: [1.5, 0.5, 3.5]}
          - {position: [60.375, 69.875, 0.5, 6.796], world: [1.5, 0.5, 4.5]}
          - {position: [97.25, 66.125, 0.5, 7.145], world: [3, 0.5, 4.5]}
          - {position: [99.625, 76.125, 0.5, 6.269], world: [3, 0.5, 3.5]}
