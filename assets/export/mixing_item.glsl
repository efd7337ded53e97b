// One that only one side has fades in or out where it is.
Fogviewer$kind fog_mix_$item(Fogviewer$kind first, Fogviewer$kind second, float share) {
    float moved = $first_is_off ? 1.0 : ($second_is_off ? 0.0 : share);
    Fogviewer$kind mixed;
$mixing
    return mixed;
}

