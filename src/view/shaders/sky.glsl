// The background: a soft glow on a dark slate.

VARYING vec2 place;

#ifdef VERTEX
void main()
{
    place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(place, 0.0, 1.0);
}
#else
void main()
{
    vec2 offset = (place - vec2(0.0, 0.15)) * vec2(0.62, 0.56);
    float glow = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(mix(vec3(0.055, 0.07, 0.11), vec3(0.125, 0.155, 0.225), glow * glow), 1.0);
}
#endif
