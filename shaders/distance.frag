in vec3 offset;
out float range;

void main() {
    range = length(offset);
}
