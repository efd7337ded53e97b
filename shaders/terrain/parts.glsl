// Switches: PART
#define PART_FAR 0
#define PART_CLOSE 1 // near enough for the finer layers of detail to show
#define PART_WALL 2
#define PART_AROUND 3 // a file's surroundings
#define PART_AROUND_CLOSE 4
