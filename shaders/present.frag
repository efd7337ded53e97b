uniform sampler2D picture; // row 0 is the top
uniform vec4 place;        // left, bottom, width and height in the window
layout(location = 0) out vec4 color;

void main() {
    vec2 share = (gl_FragCoord.xy - place.xy) / place.zw;
    color = texture(picture, vec2(share.x, 1.0 - share.y));
}
