package greenfoot;

/** Something with a place in a world. Of Greenfoot's class, it has what a behaviour needs. */
public abstract class Actor {
    World world;
    private int x, y, rotation;

    /** Never runs here: an actor's behaviour is called directly. */
    public void act() {}

    public int getX() {
        return x;
    }

    public int getY() {
        return y;
    }

    /** Moves the actor, as far as the world's edge. */
    public void setLocation(int x, int y) {
        this.x = world == null ? x : Math.max(0, Math.min(x, world.getWidth() - 1));
        this.y = world == null ? y : Math.max(0, Math.min(y, world.getHeight() - 1));
    }

    /** Returns the way that it faces, in degrees clockwise from east. */
    public int getRotation() {
        return rotation;
    }

    public void setRotation(int degrees) {
        rotation = Math.floorMod(degrees, 360);
    }

    /** Moves the way that it faces. */
    public void move(int distance) {
        double angle = Math.toRadians(rotation);
        setLocation(x + (int) Math.round(distance * Math.cos(angle)), y + (int) Math.round(distance * Math.sin(angle)));
    }

    public World getWorld() {
        return world;
    }

    /** Does nothing: the viewer has pictures of its own. */
    public void setImage(String file) {}

    /** Runs once the actor has its place. */
    protected void addedToWorld(World world) {}
}
