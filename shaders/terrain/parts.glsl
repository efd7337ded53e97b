// Switches: PART
#define PART_FAR 0
#define PART_FOUND 1 // far land that nearness.frag has already found, shaded over the whole screen
#define PART_CLOSE 2
#define PART_WALL 3
#define PART_ROUNDED 4 // the finer grid round an eye near the ground
