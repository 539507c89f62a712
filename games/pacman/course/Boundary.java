import greenfoot.Actor;

/** One tile of wall. */
public class Boundary extends Actor {}
