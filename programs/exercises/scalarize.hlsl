// Colours each column from a palette. The left-most column is outside the scissor.
//
// Task: draw the same picture with no vector load, and without a hang.
// Hint: the loop of the lesson waterfall-compute is not enough in a pixel shader.
StructuredBuffer<float4> palette : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    uint entry = 15 - (uint)position.x;
    return palette[entry];
}
