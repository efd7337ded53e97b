// Switches: PART
#define PART_FAR 0
#define PART_PREPASSED 1 // far land that prepass.frag has already found, shaded over the whole screen
#define PART_CLOSE 2
#define PART_WALL 3
#define PART_ROUNDED 4 // the finer grid round an eye near the ground
