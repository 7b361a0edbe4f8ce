// case: => clean
// case: -DIN_BRANCH => warning divergent-derivative
// case: -DAFTER_RETURN => warning divergent-derivative
// case: -DQUAD_READ => error inactive-lane-read
// case: -DUNMARKED => error nonuniform-resource
Texture2D textures[2];
SamplerState linear_sampler;

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target
{
    uint x = (uint)position.x;
    if (x == 9)
        discard;
    float2 scaled = uv * 3, across = ddx(scaled), down = ddy(scaled);
#ifdef UNMARKED
    float4 colour = textures[x % 2].Sample(linear_sampler, scaled); // <- nonuniform-resource
#else
    float4 colour = textures[NonUniformResourceIndex(x % 2)].Sample(linear_sampler, scaled);
#endif
    if (x / 2 % 2 == 0)
        colour += textures[0].Sample(linear_sampler, scaled * 2);
    if (x % 2 == 0) {
        colour += textures[0].Sample(linear_sampler, uv);
        colour += textures[1].SampleGrad(linear_sampler, scaled, across, down);
#if defined(IN_BRANCH)
        colour += textures[1].Sample(linear_sampler, scaled); // <- divergent-derivative
#elif defined(QUAD_READ)
        colour.x = QuadReadAcrossX(colour.y);
#endif
    }
#ifdef AFTER_RETURN
    if (x == 12)
        return 0;
    colour.x = ddx(colour.y); // <- divergent-derivative
#endif
    return colour; // <- inactive-lane-read
} // <- inactive-lane-read, by the lines that dxc gives
