// A strategy for Bulls and Cows. Bullpen calls `guess` once for each position: the rules, and the
// guesses and answers so far. Calls come from many games, mixed, so keep nothing between them.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.*;

class Strategy {
    static int[] guess(Position position) {
        // position.history        the turns so far, each with a guess and an answer
        // position.candidates     the codes that could still be the secret, lowest first
        // position.codes          all the possible secrets; a code is an array of digits
        // position.random         random numbers, as in position.random.nextInt(10)
        // new Answer(guess, code) the bulls and cows that a guess would get
        return position.candidates.get(0);
    }
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

class Rules {
    int length, lowest, highest;
    boolean repeats, leadingZero;
}

class Position {
    Rules rules;
    Map<String, String> options;
    List<Turn> history;
    List<int[]> codes, candidates;
    Random random;
}

class Turn {
    int[] guess;
    Answer answer;
}

class Answer {
    int bulls, cows;

    Answer(int bulls, int cows) {
        this.bulls = bulls;
        this.cows = cows;
    }

    Answer(int[] guess, int[] secret) {
        int used = 0; // a bit for each place of the secret that has been matched
        for (int i = 0; i < guess.length; i++) {
            bulls += guess[i] == secret[i] ? 1 : 0;
            for (int j = 0; j < secret.length; j++) {
                if (guess[i] == secret[j] && (used & 1 << j) == 0) {
                    used |= 1 << j;
                    break;
                }
            }
        }
        cows = Integer.bitCount(used) - bulls;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Answer && other.hashCode() == hashCode();
    }

    @Override
    public int hashCode() {
        return bulls * 100 + cows;
    }
}

class PositionServer {
    private final Map<String, String> options = new HashMap<>();
    private final Rules rules = new Rules();
    // The turns of the last position, and the candidates before each of them and after the last.
    private final List<Turn> turns = new ArrayList<>();
    private final List<List<int[]>> candidates = new ArrayList<>();

    public static void main(String[] arguments) throws IOException {
        PositionServer server = new PositionServer();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("bullpen 1");
        for (String line; (line = input.readLine()) != null;) {
            String[] words = line.split(" ");
            if (words[0].equals("option")) {
                server.options.put(words[1], line.split(" ", 3)[2]);
            } else if (words[0].equals("rules")) {
                System.out.println(server.begin(numbersIn(words)));
            } else if (words[0].equals("position")) {
                System.out.println("\n" + server.reply(numbersIn(words)));
            }
        }
    }

    private static int[] numbersIn(String[] words) {
        return Arrays.stream(words).skip(1).mapToInt(Integer::parseInt).toArray();
    }

    private String begin(int[] numbers) {
        rules.length = numbers[0];
        rules.lowest = numbers[1];
        rules.highest = numbers[2];
        rules.repeats = numbers[3] == 1;
        rules.leadingZero = numbers[4] == 1;
        List<int[]> codes = new ArrayList<>();
        addCodes(new int[rules.length], 0, 0, codes);
        candidates.add(Collections.unmodifiableList(codes));
        return "ready";
    }

    private void addCodes(int[] code, int place, long used, List<int[]> codes) {
        if (place == code.length) {
            codes.add(code.clone());
            return;
        }
        for (int digit = rules.lowest; digit <= rules.highest; digit++) {
            if ((rules.repeats || (used & 1L << digit) == 0)
                    && (rules.leadingZero || place > 0 || digit > 0)) {
                code[place] = digit;
                addCodes(code, place + 1, used | 1L << digit, codes);
            }
        }
    }

    private String reply(int[] numbers) {
        int count = numbers[1];
        for (int i = 0; i < count; i++) {
            int end = 2 + (i + 1) * (rules.length + 2);
            Turn turn = new Turn();
            turn.guess = Arrays.copyOfRange(numbers, end - 2 - rules.length, end - 2);
            turn.answer = new Answer(numbers[end - 2], numbers[end - 1]);
            follow(i, turn);
        }
        Position position = new Position();
        position.rules = rules;
        position.options = options;
        position.history = new ArrayList<>(turns.subList(0, count));
        position.codes = candidates.get(0);
        position.candidates = new ArrayList<>(candidates.get(count));
        position.random = new Random(numbers[0]);
        StringBuilder reply = new StringBuilder("guess");
        try {
            for (int digit : Strategy.guess(position)) {
                reply.append(' ').append(digit);
            }
        } catch (RuntimeException error) {
            String place = Arrays.stream(error.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .findFirst().map(frame -> " at " + frame).orElse("");
            return ("error " + error + place).replace('\n', ' ');
        }
        return reply.toString();
    }

    // Positions that come one after another share most of their turns, so this keeps its work.
    private void follow(int index, Turn turn) {
        if (index < turns.size() && Arrays.equals(turns.get(index).guess, turn.guess)
                && turns.get(index).answer.equals(turn.answer)) {
            return;
        }
        turns.subList(index, turns.size()).clear();
        candidates.subList(index + 1, candidates.size()).clear();
        turns.add(turn);
        List<int[]> left = new ArrayList<>(candidates.get(index));
        left.removeIf(code -> !new Answer(turn.guess, code).equals(turn.answer));
        candidates.add(left);
    }
}
