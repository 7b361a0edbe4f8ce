extends: scene.yaml
program: waterfall-hang.hlsl
expect:
  findings: [{kind: hang, cause: helper-lanes}]
lesson:
  title: The waterfall that never ends
  question: Why does a loop that works in a compute shader hang in a pixel shader?
  watch: The real lanes leave, one material at a time. Helpers with any other material stay.
  try: Run it with `--helpers include`, the rule of NVIDIA's Vulkan driver. The same shader then ends.
  beside: 06-waterfall-guard.yaml
  colour: material
  panes: [lanes, source, screen]
  captions:
    "materialAt(position.xy)": Helper lanes lie outside the triangle, but compute a material too.
    "WaveReadLaneFirst(material)": Only real lanes are asked. With none left, the answer is 0.
    "chosen == material": A helper gets out only if some real lane happens to choose its material.
    "break;": These lanes are served, and leave.
