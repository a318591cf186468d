vec4 traced = vec4(0.0); // the colour that ssr.frag has found, and how sure it is

void ssr_hit(inout Ambient ambient, Surface surface) {
#ifdef TRACES
    ambient.specular = mix(ambient.specular, traced.rgb, traced.a);
#endif
}
