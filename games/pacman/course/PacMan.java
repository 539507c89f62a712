import greenfoot.Actor;

/** The ghosts' target. */
public class PacMan extends Actor {}
