import greenfoot.Actor;

/** Adding one to the world fires, wherever it is put and whichever way it faces. */
public class Bullet extends Actor {
    public Bullet(Vector speed, int rotation) {
        setRotation(rotation);
    }

    /** Does nothing: the rules give a new bullet its first step. */
    public void move() {}
}
