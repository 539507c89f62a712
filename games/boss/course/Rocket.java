import greenfoot.Actor;

/** The boss's rival. */
public class Rocket extends Actor {}
