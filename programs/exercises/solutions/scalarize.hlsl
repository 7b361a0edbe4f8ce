// A waterfall loop that helper lanes stay out of.
StructuredBuffer<float4> palette : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    uint entry = 15 - (uint)position.x;
    float4 color = 0;
    if (IsHelperLane())
        return color;
    for (;;) {
        uint chosen = WaveReadLaneFirst(entry);
        if (chosen == entry) {
            color = palette[chosen];
            break;
        }
    }
    return color;
}
