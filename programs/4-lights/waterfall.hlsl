// One cell at a time, so that its list and its lights are scalar.
#include "resources.hlsli"

float4 main(float3 world : WORLD, float3 normal : NORMAL) : SV_Target
{
    Surface surface = tiledSurface(world, normal);
    uint cell = cellAt(world);
    float3 sum = 0;
    if (IsHelperLane())
        return 0;
    for (;;) {
        uint chosen = WaveReadLaneFirst(cell);
        if (chosen == cell) {
            sum = shadeCell(surface, chosen);
            break;
        }
    }
    return float4(expose(sum), 1);
}
