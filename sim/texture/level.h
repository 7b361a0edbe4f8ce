// Choosing mip levels, by Vulkan's formulas, without anisotropy. Derivatives are coarse: all of a
// quad takes the differences from its top left lane to the lanes right of it and below it.
#pragma once

#include "sim/texture/request.h"

// For each requested lane, the level of detail with its bias and minimum.
void compute_details(const ImageRequest *request, const Sampler *sampler, float details[MAX_LANES]);

// The level that is read for a level of detail. A fraction blends it with the next.
static inline float level_for_detail(float detail, uint32_t level_count, Filter mip_filter)
{
    float level = detail > 0 ? MIN(detail, (float)(level_count - 1)) : 0;
    if (mip_filter == FILTER_LINEAR)
        return level;
    float whole = (float)(int32_t)level;
    return level - whole > 0.5F ? whole + 1 : whole;
}
