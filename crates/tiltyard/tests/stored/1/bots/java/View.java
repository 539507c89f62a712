import java.util.ArrayList;
import java.util.List;
import tiltyard.Json;

/** A position, from your side whoever is to move. Row 0 is gold's back row, and row 7 is blue's. */
final class View {
    /** A pawn or a king. */
    static final class Piece {
        final int row; // 0 to 7, from the top
        final int column; // 0 to 7, from the left
        final boolean isKing; // otherwise it is a pawn
        final int advance; // how many rows it is from its own back row

        Piece(int row, int column, char letter) {
            this.row = row;
            this.column = column;
            isKing = Character.isUpperCase(letter);
            advance = Character.toLowerCase(letter) == 'b' ? 7 - row : row;
        }

        /** How many diagonal steps apart the two are. */
        int distance(Piece other) {
            return Math.max(Math.abs(row - other.row), Math.abs(column - other.column));
        }
    }

    final String color; // your side: "blue" or "gold"
    final char[][] board = new char[8][]; // board[row][column]: pawns b and g, kings B and G, or '.'
    final String last; // the move that led here, or null
    final int movesToDraw; // counting both sides' moves
    final List<Piece> mine = new ArrayList<>(); // your pieces
    final List<Piece> theirs = new ArrayList<>(); // the rival's

    /** Reads turn.view, or the view of a copy of the game, with turn.setup. */
    View(Json view, Json setup) {
        color = setup.get("color").asString();
        last = view.get("last").isNull() ? null : view.get("last").asString();
        movesToDraw = setup.get("draw_at").asInt() - view.get("draw_count").asInt();
        for (int row = 0; row < 8; row++) {
            board[row] = view.get("board").get(row).asString().toCharArray();
            for (int column = 0; column < 8; column++) {
                char letter = board[row][column];
                if (letter == '.') continue;
                List<Piece> side = Character.toLowerCase(letter) == color.charAt(0) ? mine : theirs;
                side.add(new Piece(row, column, letter));
            }
        }
    }

    /** How many pieces a move takes: 0 for "9-13", and 2 for "9x18x27". */
    static int jumps(Json move) {
        return move.asString().split("x").length - 1;
    }

    /** The {row, column} of each square in a move, from where it starts to where it ends. */
    static List<int[]> route(Json move, Json setup) {
        List<int[]> places = new ArrayList<>();
        for (String number : move.asString().split("[-x]")) {
            Json place = setup.get("squares").get(number);
            places.add(new int[] {place.get(0).asInt(), place.get(1).asInt()});
        }
        return places;
    }
}
