// case: => error hang helper-lanes
// case: -DGUARD => clean
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) out vec4 colour;

void main()
{
    float key = gl_FragCoord.x + 0.125 * gl_FragCoord.y;
    bool done = false;
    colour = vec4(0);
#ifdef GUARD
    done = gl_HelperInvocation;
#endif
    while (!done) { // <- hang
        if (subgroupBroadcastFirst(key) == key) {
            colour.r = key;
            done = true;
        }
    }
}
