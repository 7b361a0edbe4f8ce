// case: => clean
// case: --wave 64 => clean
// case: -DIN_BRANCH => error inactive-lane-read
// case: -DUNGUARDED => error inactive-lane-read
// case: -DPARTIAL_WAVE => error inactive-lane-read
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 80) in;
layout(binding = 0) buffer Out { uint result[]; };

void main()
{
    uint lane = gl_SubgroupInvocationID, sum = lane;
    uint count = subgroupBallotBitCount(subgroupBallot(true));
    for (uint step = 1u; step < gl_SubgroupSize; step *= 2u) {
        uint below = subgroupShuffleUp(sum, step);
#ifndef UNGUARDED
        if (lane >= step)
#endif
            sum += below;
    }
    uint above = subgroupShuffleDown(sum, 1u);
    sum += lane + 1u < count ? above : 0u;
#if defined(IN_BRANCH)
    if (lane % 2u == 0u)
        sum += subgroupShuffleXor(sum, 1u);
#elif defined(PARTIAL_WAVE)
    sum += subgroupShuffle(sum, gl_SubgroupSize - 1u);
#endif
    result[gl_LocalInvocationIndex] = sum; // <- inactive-lane-read
}
