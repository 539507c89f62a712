/** Does nothing, as in the course when there is no window. A person plays with `tiltyard play`. */
public class Human implements IAgent {
    @Override
    public void reset() {}

    @Override
    public void update(Model m) {}
}
