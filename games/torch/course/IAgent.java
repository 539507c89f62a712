/** A player of Torch the Flag. */
public interface IAgent {
    /** Runs before each game. */
    void reset();

    /** Runs once a step, to read the model and give it commands. */
    void update(Model m);
}
