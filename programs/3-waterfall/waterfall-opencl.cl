// The waterfall loop in OpenCL C. Each round, one scalar load serves all lanes of a material.
kernel void waterfall(global const uint *materials, global const float *gains,
                      global const float *input, global float *output)
{
    uint id = get_global_id(0);
    uint material = materials[id];
    for (;;) {
        uint chosen = sub_group_broadcast_first(material);
        if (chosen == material) {
            output[id] = gains[chosen] * input[id];
            break;
        }
    }
}
