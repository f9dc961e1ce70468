// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

class Strategy {
    // Make this false to play games that are too large to list. There, the lists are empty.
    static final boolean NEEDS_LISTS = true;

    static int[] guess(Position position) {
        // position.history        the turns so far, each with a guess and an answer
        // position.candidates     the codes that could still be the secret, lowest first
        // position.codes          all the possible secrets; a code is an array of numbers; a is 10
        // position.guesses        the same, with any other listed words; a hard mode forbids some
        // position.random         random numbers, as in position.random.nextInt(10)
        // new Answer(guess, code) the bulls, cows and marks of a guess; "shared" is in the cows
        // Codes.of("crane")       a text as a code; Codes.text(code) does the opposite
        return position.candidates.get(0);
    }
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

class Rules {
    int length, lowest, highest;
    boolean repeats, leadingZero, freeGuesses, cowsAnywhere, tooLargeToList;
    String answer = "bulls-cows", hardMode = "off";
}

class Codes {
    static int[] of(String text) {
        int[] code = new int[text.codePointCount(0, text.length())];
        for (int i = 0; i < code.length; i++) {
            int point = text.codePointAt(text.offsetByCodePoints(0, i));
            int digit = point < 128 ? Character.digit(point, 36) : -1;
            code[i] = digit >= 0 ? digit : 36 + point;
        }
        return code;
    }

    static String text(int[] code) {
        StringBuilder text = new StringBuilder();
        for (int number : code) {
            text.appendCodePoint(number < 36 ? Character.forDigit(number, 36) : number - 36);
        }
        return text.toString();
    }

    static List<int[]> read(String path) throws IOException {
        List<int[]> codes = new ArrayList<>();
        for (String word : Files.readAllLines(Paths.get(path))) {
            codes.add(of(word));
        }
        return codes;
    }
}

class Position {
    Rules rules;
    Map<String, String> options;
    List<Turn> history;
    List<int[]> codes, guesses, candidates;
    Random random;
}

class Turn {
    int[] guess;
    Answer answer;
}

class Answer {
    int bulls, cows;
    String marks = ""; // such as "BC--C", in a game of marks

    Answer(int bulls, int cows) {
        this.bulls = bulls;
        this.cows = cows;
    }

    Answer(int[] guess, int[] secret) {
        Rules rules = PositionServer.rules;
        char[] found = new char[guess.length];
        int used = 0; // a bit for each place of the secret that has been matched
        for (int i = 0; i < guess.length; i++) {
            found[i] = guess[i] == secret[i] ? 'B' : '-';
            used |= guess[i] == secret[i] ? 1 << i : 0;
        }
        bulls = Integer.bitCount(used);
        for (int i = 0; i < guess.length; i++) {
            for (int j = 0; j < secret.length && found[i] == '-'; j++) {
                if (guess[i] == secret[j] && (rules.cowsAnywhere || (used & 1 << j) == 0)) {
                    found[i] = 'C';
                    used |= 1 << j;
                    cows++;
                }
            }
        }
        if (rules.answer.equals("marks")) {
            marks = new String(found);
        } else if (rules.answer.equals("bulls")) {
            cows = 0;
        } else if (rules.answer.equals("shared") && bulls < guess.length) {
            cows += bulls;
            bulls = 0;
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Answer && ((Answer) other).bulls == bulls
            && ((Answer) other).cows == cows && ((Answer) other).marks.equals(marks);
    }

    @Override
    public int hashCode() {
        return (marks.hashCode() * 100 + bulls) * 100 + cows;
    }
}

class PositionServer {
    static final Rules rules = new Rules();
    private final Map<String, String> options = new HashMap<>();
    private List<int[]> codes, guesses;
    // The turns of the last position, and the candidates before each of them and after the last.
    private final List<Turn> turns = new ArrayList<>();
    private final List<List<int[]>> candidates = new ArrayList<>();

    public static void main(String[] arguments) throws IOException {
        PositionServer server = new PositionServer();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("bullpen 2");
        for (String line; (line = input.readLine()) != null;) {
            String[] words = line.split(" ");
            if (words[0].equals("option")) {
                server.options.put(words[1], line.split(" ", 3)[2]);
            } else if (words[0].equals("free_guesses")) {
                rules.freeGuesses = true;
            } else if (words[0].equals("too_large_to_list")) {
                rules.tooLargeToList = true;
                server.codes = server.guesses = new ArrayList<>();
            } else if (words[0].equals("answer")) {
                rules.answer = words[1];
            } else if (words[0].equals("cows")) {
                rules.cowsAnywhere = words[1].equals("anywhere");
            } else if (words[0].equals("hard_mode")) {
                rules.hardMode = words[1];
            } else if (words[0].equals("words")) {
                server.codes = Codes.read(line.split(" ", 2)[1]);
            } else if (words[0].equals("guesses")) {
                server.guesses = Codes.read(line.split(" ", 2)[1]);
            } else if (words[0].equals("rules")) {
                System.out.println(server.begin(numbersIn(words, 1, 5)));
            } else if (words[0].equals("position")) {
                System.out.println("\n" + server.reply(words));
            }
        }
    }

    private static int[] numbersIn(String[] words, int first, int count) {
        return Arrays.stream(words, first, first + count).mapToInt(Integer::parseInt).toArray();
    }

    private String begin(int[] numbers) {
        rules.length = numbers[0];
        rules.lowest = numbers[1];
        rules.highest = numbers[2];
        rules.repeats = numbers[3] == 1;
        rules.leadingZero = numbers[4] == 1;
        if (codes == null) {
            codes = guesses = new ArrayList<>();
            addCodes(new int[rules.length], 0, 0, codes);
        }
        guesses = Collections.unmodifiableList(guesses);
        candidates.add(Collections.unmodifiableList(codes));
        return rules.tooLargeToList && Strategy.NEEDS_LISTS
            ? "decline this game is too large to list, and it needs the candidates" : "ready";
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

    private String reply(String[] words) {
        int count = Integer.parseInt(words[2]);
        for (int i = 0, at = 3; i < count; i++) {
            int[] numbers = numbersIn(words, at, rules.length + 2);
            at += numbers.length;
            Turn turn = new Turn();
            turn.guess = Arrays.copyOf(numbers, rules.length);
            turn.answer = new Answer(numbers[rules.length], numbers[rules.length + 1]);
            turn.answer.marks = rules.answer.equals("marks") ? words[at++] : "";
            follow(i, turn);
        }
        Position position = new Position();
        position.rules = rules;
        position.options = options;
        position.history = new ArrayList<>(turns.subList(0, count));
        position.codes = candidates.get(0);
        position.guesses = guesses;
        position.candidates = new ArrayList<>(candidates.get(count));
        position.random = new Random(Integer.parseInt(words[1]));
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
