import greenfoot.Actor;

/** A boss. What {@link #behavior} does to its x, and whether it fires, are its action for one act. */
public abstract class Boss extends Actor {
    protected int fireDelay;
    protected int direction;

    /** Runs once an act. */
    public abstract void behavior();

    public void fire() {
        getWorld().addObject(new Bullet(new Vector(0, 0), 90), getX(), getY() + 40);
    }
}
