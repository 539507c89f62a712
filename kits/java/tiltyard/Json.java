package tiltyard;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Part of a view: null, a boolean, a number, a string, a list or an object. Reading one as what it
 * is not throws an exception that says what it holds.
 */
public final class Json implements Iterable<Json> {
    /** Null, Boolean, Long, Double, String, a List of Json, or a Map from String to Json. */
    private final Object value;

    Json(Object value) {
        this.value = value;
    }

    /** Reads JSON text. */
    public static Json parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8));
    }

    static Json parse(byte[] text) {
        return new JsonReader(text).whole();
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean asBoolean() {
        return as(Boolean.class, "true or false");
    }

    public int asInt() {
        return as(Number.class, "a number").intValue();
    }

    public long asLong() {
        return as(Number.class, "a number").longValue();
    }

    public double asDouble() {
        return as(Number.class, "a number").doubleValue();
    }

    public String asString() {
        return as(String.class, "a string");
    }

    @SuppressWarnings("unchecked") // The reader puts only Json in a list.
    public List<Json> asList() {
        return as(List.class, "a list");
    }

    /** Returns the length of a list. */
    public int size() {
        return asList().size();
    }

    /** Returns an item of a list. */
    public Json get(int index) {
        return asList().get(index);
    }

    @Override
    public Iterator<Json> iterator() {
        return asList().iterator();
    }

    /** Returns the keys of an object. */
    public Set<String> keys() {
        return members().keySet();
    }

    /** Returns whether an object has the key. */
    public boolean has(String key) {
        return members().containsKey(key);
    }

    /** Returns a member of an object. */
    public Json get(String key) {
        Json member = members().get(key);
        if (member == null) {
            throw new IllegalArgumentException("no key \"" + key + "\"; the keys are " + keys());
        }
        return member;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Json && Objects.equals(value, ((Json) other).value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    /** Returns a string as it is, and anything else as JSON text. */
    @Override
    public String toString() {
        return value instanceof String ? (String) value : write(value, new StringBuilder()).toString();
    }

    @SuppressWarnings("unchecked") // The reader puts only Json in a map.
    private Map<String, Json> members() {
        return as(Map.class, "an object");
    }

    private <T> T as(Class<T> kind, String what) {
        if (!kind.isInstance(value)) {
            String text = write(value, new StringBuilder()).toString();
            throw new IllegalStateException(text.substring(0, Math.min(200, text.length())) + " is not " + what);
        }
        return kind.cast(value);
    }

    /** Appends a value as JSON. One that JSON cannot hold goes as text, for the referee to show. */
    static StringBuilder write(Object value, StringBuilder out) {
        if (value instanceof Json) {
            return write(((Json) value).value, out);
        }
        if (value == null || value instanceof Boolean) {
            return out.append(value);
        }
        if (value instanceof Number && Double.isFinite(((Number) value).doubleValue())) {
            return out.append(value);
        }
        String separator = "";
        if (value instanceof Map) {
            out.append('{');
            for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
                writeString(String.valueOf(member.getKey()), out.append(separator));
                write(member.getValue(), out.append(':'));
                separator = ",";
            }
            return out.append('}');
        }
        if (value instanceof Iterable) {
            out.append('[');
            for (Object item : (Iterable<?>) value) {
                write(item, out.append(separator));
                separator = ",";
            }
            return out.append(']');
        }
        if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), out.append(index == 0 ? "" : ","));
            }
            return out.append(']');
        }
        return writeString(value.toString(), out);
    }

    private static StringBuilder writeString(String text, StringBuilder out) {
        out.append('"');
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter < ' ') {
                out.append("\\u00").append(letter >> 4).append(Character.forDigit(letter & 15, 16));
            } else {
                out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
        }
        return out.append('"');
    }
}
