// options: --arg 'lights={count: 64}'
// case: => error hang helper-lanes
// case: --fast => error hang helper-lanes
// case: -DFIXED => clean
// case: --helpers include => clean
StructuredBuffer<float4> lights;

float4 main(float4 position : SV_Position) : SV_Target
{
    uint light = (uint)position.x, end = light + 6;
    float4 sum = 0;
    while (light < end) { // <- hang
        uint lowest = WaveActiveMin(light);
        float4 colour = lights[lowest];
#ifdef FIXED
        if (lowest >= light) {
#else
        if (lowest == light) {
#endif
            sum += colour;
            light += 2;
        }
    }
    return sum;
}
