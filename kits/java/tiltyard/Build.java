package tiltyard;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a Java bot and finds its class, without running any of it. It works in the current
 * folder, and writes the classes to .classes, and to .entry how the bot is to be run.
 */
final class Build {
    private static final Path CLASSES = Path.of(".classes");

    private Build() {}

    /** Builds the bot, whose class or file the argument names if bot.toml does. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        List<Class<?>> classes = compile();
        if (args.length > 0) {
            String entry = new File(args[0]).getName().replaceFirst("\\.java$", "");
            classes.removeIf(type -> !type.getName().equals(entry) && !type.getSimpleName().equals(entry));
        }
        List<Class<?>> bots = new ArrayList<>(classes);
        bots.removeIf(type -> !Bot.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers()));
        // Of a bot and the one that it extends, the first is meant.
        List.copyOf(bots).forEach(bot -> bots.remove(bot.getSuperclass()));
        if (bots.size() > 1 && bots.stream().anyMatch(Build::canBeMade)) {
            bots.removeIf(bot -> !canBeMade(bot));
        }
        // Without the kit, a program that says "ready" is taken to speak the protocol itself.
        if (bots.isEmpty() && mentions("ready")) {
            classes.removeIf(type -> Stream.of(type.getMethods()).noneMatch(m -> m.getName().equals("main")));
            choose("main", classes);
        } else if (bots.size() == 1 && !canBeMade(bots.get(0))) {
            fail(bots.get(0).getName() + " needs a constructor without arguments");
        } else {
            choose("act", bots);
        }
    }

    private static List<Class<?>> compile() throws IOException, ClassNotFoundException {
        Files.createDirectories(CLASSES);
        List<JavaFileObject> sources = new ArrayList<>();
        for (Path path : files(Path.of(""), ".java")) {
            sources.add(new Source(path));
        }
        // Joining strings the default way costs tens of milliseconds on the bot's clock.
        List<String> options = List.of(
                "-d", CLASSES.toString(), "-proc:none", "-nowarn", "-Xmaxerrs", "5", "-g", "-XDstringConcat=inline");
        if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources).call()) {
            fail(mentions("implements Bot") && !mentions("tiltyard") ? "Begin with: import tiltyard.*;" : "");
        }
        ClassLoader loader = new URLClassLoader(new URL[] {CLASSES.toUri().toURL()});
        List<Class<?>> classes = new ArrayList<>();
        for (Path path : files(CLASSES, ".class")) {
            String name = CLASSES.relativize(path).toString().replaceFirst("\\.class$", "");
            if (!name.endsWith("-info")) {
                classes.add(Class.forName(name.replace(File.separatorChar, '.'), false, loader));
            }
        }
        return classes;
    }

    private static boolean canBeMade(Class<?> type) {
        return !type.isAnonymousClass()
                && Stream.of(type.getDeclaredConstructors()).anyMatch(made -> made.getParameterCount() == 0);
    }

    private static boolean mentions(String text) throws IOException {
        for (Path path : files(Path.of(""), ".java")) {
            if (Files.readString(path).contains(text)) {
                return true;
            }
        }
        return false;
    }

    private static void choose(String style, List<Class<?>> found) throws IOException {
        if (found.isEmpty()) {
            fail("no class implements tiltyard.Bot. The smallest bot is:\n"
                    + "import tiltyard.*;\n"
                    + "public class MyBot implements Bot {\n"
                    + "    public Object act(Turn turn) { return turn.rng.choice(turn.legal); }\n"
                    + "}");
        }
        String first = found.get(0).getName();
        if (found.size() > 1) {
            String names = found.stream().map(Class::getName).collect(Collectors.joining(" and "));
            fail(names + " could each be the bot: choose one with entry = \"" + first + "\" in bot.toml");
        }
        Files.writeString(Path.of(".entry"), style + "\n" + first);
    }

    private static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            Stream<Path> files = paths.filter(path -> path.toString().endsWith(ending) && Files.isRegularFile(path));
            return files.sorted().collect(Collectors.toList());
        }
    }

    private static void fail(String message) {
        System.err.println(message);
        System.exit(1);
    }

    /** A file that need not be named after its public class, since downloads rename files. */
    private static final class Source extends SimpleJavaFileObject {
        private final Path path;

        Source(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public String getName() {
            return path.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(path);
        }

        @Override
        public boolean isNameCompatible(String className, Kind kind) {
            return kind == Kind.SOURCE && (!className.endsWith("-info") || super.isNameCompatible(className, kind));
        }
    }
}
