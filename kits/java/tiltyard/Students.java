package tiltyard;

import java.lang.reflect.Constructor;

/** For the kit and the courses' layers, not for bots. */
public final class Students {
    private Students() {}

    /** Makes an object of a student's class, which need not be public, nor its constructor. */
    public static Object make(String className) throws ReflectiveOperationException {
        Constructor<?> constructor = Class.forName(className).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
