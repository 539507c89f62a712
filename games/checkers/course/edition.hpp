// For a player that uses nothing from after 2019, tiltyard replaces this file with one that says 1.
#define TILTYARD_ECE141_2019 0
