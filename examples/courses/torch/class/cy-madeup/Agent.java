/** Broken on purpose: it does not compile. */
class Agent implements IAgent {
    public void update(Model m) {}
}
