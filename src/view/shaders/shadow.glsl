// A ball in the shadow map: a soft disc of darkness in red, and the ball's height in green.

VARYING vec2 place; // in radii
flat VARYING float height;

const float PENUMBRA = 1.45;

#ifdef VERTEX
layout(location = 0) in vec4 instance_sphere;

void main()
{
    vec3 centre = shade_place(instance_sphere.xyz);
    place = PENUMBRA * (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0);
    height = centre.z;
    gl_Position = vec4(centre.xy + place * instance_sphere.w / shade_reach, 0.0, 1.0);
}
#else
void main()
{
    pixel = vec4(1.0 - smoothstep(0.55, PENUMBRA, length(place)), height, 0.0, 1.0);
}
#endif
