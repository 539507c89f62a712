/** A bullet's extra speed. It has no effect, as the rules say how bullets fly. */
public class Vector {
    public Vector() {}

    public Vector(double first, double second) {}
}
