layout(location = 0) out float range;

void main() {
    Hit hit = hit_of_pixel();
    range = signed_range(surface_at(hit), hit.range);
}
