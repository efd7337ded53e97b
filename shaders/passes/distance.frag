layout(location = 0) out float range;

void main() {
    range = hit_of_pixel().range;
}
