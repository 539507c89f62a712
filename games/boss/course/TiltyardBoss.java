import greenfoot.Greenfoot;
import greenfoot.World;
import java.util.Map;
import tiltyard.Json;
import tiltyard.Turn;

/** The kit's bot. It sets the stage for the student's boss, and reports what that did there. */
final class TiltyardBoss implements tiltyard.Bot {
    private final Rocket rocket = new Rocket();
    private World world;
    private Boss boss;

    @Override
    public void onStart(Turn turn) throws Exception {
        Greenfoot.seed(turn.rng.nextLong());
        world = new World(turn.setup.get("width").asInt(), turn.setup.get("height").asInt());
        boss = (Boss) tiltyard.Students.make("BOT_CLASS");
    }

    @Override
    public Object act(Turn turn) {
        for (Bullet bullet : world.getObjects(Bullet.class)) {
            world.removeObject(bullet);
        }
        place(rocket, "rocket", turn);
        place(boss, "boss", turn);
        int x = boss.getX();
        boss.behavior();
        return Map.of("dx", boss.getX() - x, "fire", !world.getObjects(Bullet.class).isEmpty());
    }

    private void place(greenfoot.Actor actor, String role, Turn turn) {
        Json x = turn.view.get(role).get("x"), y = turn.setup.get(role).get("y");
        world.addObject(actor, x.asInt(), y.asInt());
        actor.setLocation(x.asInt(), y.asInt());
    }
}
