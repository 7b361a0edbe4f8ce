// What both blurs share: a 5x5 window on an image.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba32f) readonly uniform image2D photo;
layout(binding = 1, rgba32f) writeonly uniform image2D blurred;

vec4 fetch(ivec2 p)
{
    return imageLoad(photo, clamp(p, 0, 63));
}
