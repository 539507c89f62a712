import greenfoot.Actor;

/**
 * A ghost. It begins each act at the centre of a tile, and however far {@link #ghostBehavior} moves
 * it, that is a step of one tile.
 */
public abstract class Ghost extends Actor {
    public static final int NORTH = 0, SOUTH = 1, EAST = 2, WEST = 3;

    /** The way that it starts out facing, until it is changed. */
    protected int direction = TiltyardGhosts.startingDirection;
    /** How many pixels to move in an act. */
    protected int movement = 3;

    /** Runs once an act, but for those in which ghosts rest. */
    public abstract void ghostBehavior();

    public void setDirection(int direction) {
        this.direction = direction;
    }

    /** Returns a wall that it has moved towards, or another actor on its tile; or null. */
    protected Actor getOneIntersectingObject(Class<?> kind) {
        return ((TiltyardMaze) getWorld()).touchedBy(this, kind);
    }

    protected boolean isTouching(Class<?> kind) {
        return getOneIntersectingObject(kind) != null;
    }
}
