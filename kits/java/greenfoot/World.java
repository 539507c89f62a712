package greenfoot;

import java.util.ArrayList;
import java.util.List;

/** A bot's picture of the field, in pixels. Changing it changes nothing in the match. */
public class World {
    private final int width, height;
    private final List<Actor> actors = new ArrayList<>();

    public World(int width, int height) {
        this.width = width;
        this.height = height;
    }

    public int getWidth() {
        return width;
    }

    public int getHeight() {
        return height;
    }

    /** Returns the actors of this class, or all for null. */
    @SuppressWarnings("unchecked") // They are tested first.
    public <A> List<A> getObjects(Class<A> kind) {
        List<A> found = new ArrayList<>();
        for (Actor actor : actors) {
            if (kind == null || kind.isInstance(actor)) {
                found.add((A) actor);
            }
        }
        return found;
    }

    public void addObject(Actor actor, int x, int y) {
        if (actor.world != this) {
            actors.add(actor);
            actor.world = this;
            actor.setLocation(x, y);
            actor.addedToWorld(this);
        }
    }

    public void removeObject(Actor actor) {
        if (actors.remove(actor)) {
            actor.world = null;
        }
    }
}
