uniform sampler2D picture;
noperspective in vec2 place;
layout(location = 0) out vec4 color;

void main() {
    color = textureLod(picture, place, 0.0);
}
