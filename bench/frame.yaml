# The scalarized light-culling lesson's shader, on its room's floor and walls at 1920x1080.
args:
  lights: {file: ../programs/4-lights/lights.csv}
  lists: {count: 50176}
tolerance: {absolute: 0.02}
passes:
  - {name: bin, program: ../programs/4-lights/bin.hlsl, global: 1024}
  - name: shade
    program: ../programs/4-lights/merge.hlsl
    target: 1920x1080
    triangles:
      - normal: [0, 1, 0]  # floor
        vertices:
          - {position: [-440, 1618, 0.5, 2.720], world: [0, 0, 0]}
          - {position: [307, 425, 0.5, 9.723], world: [0, 0, 8]}
          - {position: [1238, 350, 0.5, 11.583], world: [8, 0, 8]}
          - {position: [2217, 945, 0.5, 4.580], world: [8, 0, 0]}
      - normal: [0, 0, -1]  # back wall
        vertices:
          - {position: [307, 425, 0.5, 9.723], world: [0, 0, 8]}
          - {position: [169, -158, 0.5, 8.027], world: [0, 4, 8]}
          - {position: [1285, -136, 0.5, 9.887], world: [8, 4, 8]}
          - {position: [1238, 350, 0.5, 11.583], world: [8, 0, 8]}
      - normal: [1, 0, 0]  # left wall
        vertices:
          - {position: [-440, 1618, 0.5, 2.720], world: [0, 0, 0]}
          - {position: [-2758, -973, 0.5, 1.024], world: [0, 4, 0]}
          - {position: [169, -158, 0.5, 8.027], world: [0, 4, 8]}
          - {position: [307, 425, 0.5, 9.723], world: [0, 0, 8]}
      - normal: [-1, 0, 0]  # right wall
        vertices:
          - {position: [1238, 350, 0.5, 11.583], world: [8, 0, 8]}
          - {position: [1285, -136, 0.5, 9.887], world: [8, 4, 8]}
          - {position: [2957, -371, 0.5, 2.884], world: [8, 4, 0]}
          - {position: [2217, 945, 0.5, 4.580], world: [8, 0, 0]}
