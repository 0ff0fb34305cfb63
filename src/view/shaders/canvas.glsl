// What sketch/canvas.h gathers: rounded boxes, by the distance to their edge, and glyphs.

VARYING vec2 local;
flat VARYING vec3 shape;
flat VARYING vec4 ink;

#ifdef VERTEX
layout(location = 0) in vec3 vertex_place;
layout(location = 1) in vec2 vertex_local;
layout(location = 2) in vec3 vertex_shape;
layout(location = 3) in vec4 vertex_ink;

void main()
{
    local = vertex_local;
    shape = vertex_shape;
    ink = vertex_ink;
    gl_Position = vec4((vertex_place.xy / picture - 0.5) * vec2(2.0, -2.0), vertex_place.z, 1.0);
}
#else
uniform sampler2D glyphs;

void main()
{
    vec2 beyond = abs(local) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float cover = shape.z < 0.0 ? texelFetch(glyphs, ivec2(local), 0).r
                                : clamp(0.5 - outside, 0.0, 1.0);
    pixel = vec4(ink.rgb, ink.a * cover);
}
#endif
