package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses one JSON text. Its loops work on bytes and call nothing, since the JVM compiles them on
 * the bot's clock, and that takes several times as long with String's methods inside.
 */
final class JsonReader {
    /** With no more digits than this, a decimal is an exact quotient of two doubles. */
    private static final int EXACT_DIGITS = 15;

    private final byte[] text;
    private final int end;
    private int at;

    JsonReader(byte[] text) {
        this.text = text;
        this.end = text.length;
    }

    Json whole() {
        Json value = value();
        expect(peek() == 0);
        return value;
    }

    private Json value() {
        switch (peek()) {
            case '"':
                return new Json(string());
            case '[':
                return new Json(list());
            case '{':
                return new Json(object());
            case 'n':
                return word("null", null);
            case 't':
                return word("true", true);
            case 'f':
                return word("false", false);
            default:
                return new Json(number());
        }
    }

    private List<Json> list() {
        List<Json> items = new ArrayList<>();
        for (at++; !take(']'); items.add(value())) {
            expect(items.isEmpty() || take(','));
        }
        return items;
    }

    private Map<String, Json> object() {
        Map<String, Json> members = new LinkedHashMap<>();
        for (at++; !take('}'); ) {
            expect(members.isEmpty() || take(','));
            String key = string();
            expect(take(':'));
            members.put(key, value());
        }
        return members;
    }

    private Json word(String word, Boolean value) {
        for (int index = 0; index < word.length(); index++) {
            expect(next() == word.charAt(index));
        }
        return new Json(value);
    }

    private Object number() {
        int start = at, digits = 0;
        long sign = take('-') ? -1 : 1, units = 0, scale = 0;
        boolean hasExponent = false;
        for (; at < end; at++) {
            byte letter = text[at];
            if (letter >= '0' && letter <= '9') {
                units = 10 * units + letter - '0';
                scale *= 10;
                digits++;
            } else if (letter == '.' && scale == 0) {
                scale = 1;
            } else if (letter == 'e' || letter == 'E' || hasExponent && (letter == '+' || letter == '-')) {
                hasExponent = true;
            } else {
                break;
            }
        }
        expect(digits > 0);
        if (!hasExponent && scale == 0 && digits < 19) {
            return sign * units;
        }
        if (hasExponent || digits > EXACT_DIGITS) {
            return Double.valueOf(new String(text, start, at - start, UTF_8));
        }
        return (double) sign * units / scale;
    }

    @SuppressWarnings("deprecation") // That constructor is right for ASCII, and by far the smallest.
    private String string() {
        expect(take('"'));
        int start = at;
        while (at < end && text[at] != '"' && text[at] != '\\' && text[at] >= 0) {
            at++;
        }
        if (next() == '"') {
            return new String(text, 0, start, at - 1 - start);
        }
        at = start;
        return unusualString();
    }

    private String unusualString() {
        StringBuilder out = new StringBuilder();
        for (int start = at; ; ) {
            byte letter = next();
            if (letter == '"' || letter == '\\') {
                out.append(new String(text, start, at - 1 - start, UTF_8));
                if (letter == '"') {
                    return out.toString();
                }
                out.append(escaped());
                start = at;
            }
        }
    }

    private char escaped() {
        byte letter = next();
        if (letter == 'u') {
            expect(at + 4 <= end);
            at += 4;
            return (char) Integer.parseInt(new String(text, at - 4, 4, UTF_8), 16);
        }
        int known = "\"\\/bfnrt".indexOf(letter);
        expect(known >= 0);
        return "\"\\/\b\f\n\r\t".charAt(known);
    }

    private byte next() {
        expect(at < end);
        return text[at++];
    }

    private byte peek() {
        while (at < end && text[at] > 0 && text[at] <= ' ') {
            at++;
        }
        return at < end ? text[at] : 0;
    }

    private boolean take(char mark) {
        boolean found = peek() == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("this is not JSON, at byte " + at);
        }
    }
}
