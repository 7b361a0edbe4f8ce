// case: => error hang helper-lanes
// case: --fast => error hang helper-lanes
// case: --wave 64 => error hang helper-lanes
// case: --target 512x512 --fast => error hang helper-lanes
// case: --helpers include => clean
// case: --cover full => clean
// case: -DGUARD => clean
// case: -DBALLOT => clean
float4 shade(uint material)
{
    float4 colour = 0;
    uint rounds = 0;
    while (true) { // <- hang
        uint first = WaveReadLaneFirst(material);
        rounds++;
        if (first == material) {
            colour = float4(first, rounds, 0, 1);
            break;
        }
    }
    return colour;
}

float4 main(float4 position : SV_Position) : SV_Target
{
#if defined(GUARD)
    if (IsHelperLane())
        return 0;
#elif defined(BALLOT)
    uint lane = WaveGetLaneIndex();
    if (!(WaveActiveBallot(true)[lane / 32] >> (lane % 32) & 1))
        return 0;
#endif
    return shade((uint)position.x + 64 * (uint)position.y + 1);
}
