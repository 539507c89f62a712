package tiltyard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses one JSON text. */
final class JsonReader {
    private final String text;
    private int at;

    JsonReader(String text) {
        this.text = text;
    }

    Json whole() {
        Json value = value();
        expect(peek() == 0);
        return value;
    }

    private Json value() {
        if (peek() == '"') {
            return new Json(string());
        }
        if (take('[')) {
            return new Json(list());
        }
        if (take('{')) {
            return new Json(object());
        }
        if (take("null")) {
            return new Json(null);
        }
        if (take("true")) {
            return new Json(true);
        }
        return new Json(take("false") ? Boolean.FALSE : number());
    }

    private List<Json> list() {
        List<Json> items = new ArrayList<>();
        while (!take(']')) {
            expect(items.isEmpty() || take(','));
            items.add(value());
        }
        return items;
    }

    private Map<String, Json> object() {
        Map<String, Json> members = new LinkedHashMap<>();
        while (!take('}')) {
            expect(members.isEmpty() || take(','));
            String key = string();
            expect(take(':'));
            members.put(key, value());
        }
        return members;
    }

    private Object number() {
        int start = at;
        boolean whole = true;
        for (int kind; at < text.length() && (kind = "0123456789-+.eE".indexOf(text.charAt(at))) >= 0; at++) {
            whole &= kind <= 10;
        }
        expect(at > start);
        String digits = text.substring(start, at);
        if (whole && digits.length() < 19) {
            return Long.valueOf(digits);
        }
        return decimal(digits);
    }

    /** A short decimal is an exact quotient, which costs far less than the library's way, above all at the start. */
    private static Double decimal(String digits) {
        long units = 0, scale = 0;
        for (int index = digits.startsWith("-") ? 1 : 0; index < digits.length(); index++) {
            char letter = digits.charAt(index);
            if (letter == '.' && scale == 0) {
                scale = 1;
            } else if (letter >= '0' && letter <= '9' && digits.length() <= 15) {
                units = 10 * units + letter - '0';
                scale *= 10;
            } else {
                return Double.valueOf(digits);
            }
        }
        return (digits.startsWith("-") ? -1.0 : 1.0) * units / scale;
    }

    private String string() {
        expect(take('"'));
        StringBuilder out = new StringBuilder();
        for (char letter = next(); letter != '"'; letter = next()) {
            out.append(letter == '\\' ? escaped() : letter);
        }
        return out.toString();
    }

    private char escaped() {
        char letter = next();
        if (letter == 'u') {
            expect(at + 4 <= text.length());
            at += 4;
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
        int known = "\"\\/bfnrt".indexOf(letter);
        expect(known >= 0);
        return "\"\\/\b\f\n\r\t".charAt(known);
    }

    private char next() {
        expect(at < text.length());
        return text.charAt(at++);
    }

    private char peek() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : 0;
    }

    private boolean take(char mark) {
        boolean found = peek() == mark;
        at += found ? 1 : 0;
        return found;
    }

    private boolean take(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private void expect(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("this is not JSON, at character " + at);
        }
    }
}
