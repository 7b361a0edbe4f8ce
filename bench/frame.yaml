# The scalarized light-culling lesson's shader at 1920x1080, looking down on its room's floor.
# One triangle covers the frame. Edges inside it would be unfair to lavapipe, where a helper lane
# reads 0 from the list, and so stays in the loop until the driver gives up.
args:
  lights: {file: ../programs/4-lights/lights.csv}
  lists: {count: 50176}
passes:
  - {name: bin, program: ../programs/4-lights/bin.hlsl, global: 1024}
  - name: shade
    program: ../programs/4-lights/merge.hlsl
    target: 1920x1080
    triangles:
      - normal: [0, 1, 0]
        vertices:
          - {position: [0, 0, 0.5, 1], world: [0, 0, 0]}
          - {position: [3840, 0, 0.5, 1], world: [16, 0, 0]}
          - {position: [0, 2160, 0.5, 1], world: [0, 0, 16]}
