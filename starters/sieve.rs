// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.
#![allow(dead_code)]

// Make this false to play games that are too large to list. There, the lists are empty.
const NEEDS_LISTS: bool = true;

fn guess(position: &Position) -> Code {
    // position.history       the turns so far, each with a guess and an answer (bulls, cows, marks)
    // position.candidates    the codes that could still be the secret, lowest first
    // position.codes         all the possible secrets; a code is a Vec of numbers, and a is 10
    // position.guesses       the same, with any other listed words; a hard mode forbids some
    // position.random(n)     a random number from 0 to n - 1
    // score(&guess, &code)   the answer that a guess would get; the answer "shared" is in the cows
    // code_of("crane")       a text as a code; text_of(&code) does the opposite
    position.candidates[0].clone()
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

type Code = Vec<u32>;
type Options = std::collections::HashMap<String, String>;

#[derive(Clone, Copy, Debug, Default)]
struct Rules {
    length: usize,
    lowest: u32,
    highest: u32,
    repeats: bool,
    leading_zero: bool,
    free_guesses: bool,
    too_large_to_list: bool,
    answer: &'static str,
    cows_anywhere: bool,
    hard_mode: &'static str,
}

// `score` reads this. It is set once, before the first position.
static RULES: std::sync::RwLock<Option<Rules>> = std::sync::RwLock::new(None);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Answer {
    bulls: u8,
    cows: u8,
    marks: [u8; 8], // in a game of marks, b'B', b'C' or b'-' for each place; otherwise 0
}

#[derive(Clone, Debug, PartialEq)]
struct Turn {
    guess: Code,
    answer: Answer,
}

struct Position<'a> {
    rules: Rules,
    options: &'a Options,
    history: &'a [Turn],
    codes: &'a [Code],
    guesses: &'a [Code],
    candidates: &'a [Code],
    seed: std::cell::Cell<u64>,
}

impl Position<'_> {
    fn random(&self, n: usize) -> usize {
        self.seed.set(self.seed.get() * 48271 % 2147483647);
        self.seed.get() as usize % n
    }
}

fn code_of(text: &str) -> Code {
    text.chars().map(|symbol| symbol.to_digit(36).unwrap_or(36 + symbol as u32)).collect()
}

fn text_of(code: &[u32]) -> String {
    let symbol = |&n: &u32| char::from_digit(n, 36).or_else(|| char::from_u32(n - 36));
    code.iter().filter_map(symbol).collect()
}

fn read_codes(path: &str) -> Vec<Code> {
    std::fs::read_to_string(path).expect("the list can be read").lines().map(code_of).collect()
}

fn score(guess: &[u32], secret: &[u32]) -> Answer {
    let rules = RULES.read().unwrap().expect("the rules are known");
    let mut used = 0u32; // a bit for each place of the secret that has been matched
    for i in 0..guess.len() {
        used |= u32::from(guess[i] == secret[i]) << i;
    }
    let mut answer = Answer { bulls: used.count_ones() as u8, cows: 0, marks: [0; 8] };
    for i in 0..guess.len() {
        let is_free = |j: usize| rules.cows_anywhere || used & 1 << j == 0;
        let mut mark = b'-';
        if guess[i] == secret[i] {
            mark = b'B';
        } else if let Some(j) = (0..secret.len()).find(|&j| secret[j] == guess[i] && is_free(j)) {
            mark = b'C';
            used |= 1 << j;
            answer.cows += 1;
        }
        if rules.answer == "marks" {
            answer.marks[i] = mark;
        }
    }
    if rules.answer == "bulls" {
        answer.cows = 0;
    } else if rules.answer == "shared" && usize::from(answer.bulls) < guess.len() {
        answer.cows += std::mem::take(&mut answer.bulls);
    }
    answer
}

fn all_codes(rules: Rules) -> Vec<Code> {
    let mut codes: Vec<Code> = vec![vec![]];
    for place in 0..rules.length {
        let mut longer = vec![];
        for code in &codes {
            for digit in rules.lowest..=rules.highest {
                if (rules.repeats || !code.contains(&digit))
                    && (rules.leading_zero || place > 0 || digit > 0)
                {
                    longer.push([&code[..], &[digit]].concat());
                }
            }
        }
        codes = longer;
    }
    codes
}

#[derive(Default)]
struct Server {
    rules: Rules,
    options: Options,
    guesses: Option<Vec<Code>>,
    // The turns of the last position, and the candidates before each of them and after the last.
    turns: Vec<Turn>,
    candidates: Vec<Vec<Code>>,
}

impl Server {
    fn begin(&mut self, numbers: &[u32]) -> String {
        self.rules.length = numbers[0] as usize;
        self.rules.lowest = numbers[1];
        self.rules.highest = numbers[2];
        self.rules.repeats = numbers[3] == 1;
        self.rules.leading_zero = numbers[4] == 1;
        *RULES.write().unwrap() = Some(self.rules);
        if self.rules.too_large_to_list {
            if NEEDS_LISTS {
                return "decline this game is too large to list, and it needs the candidates".into();
            }
            self.candidates = vec![vec![]];
        } else if self.candidates.is_empty() {
            self.candidates = vec![all_codes(self.rules)];
        }
        "ready".to_string()
    }

    fn reply(&mut self, words: &[&str], numbers: &[u32]) -> String {
        let length = self.rules.length;
        let size = length + 2 + usize::from(self.rules.answer == "marks");
        let count = numbers[1] as usize;
        for index in 0..count {
            let at = 2 + index * size;
            let turn = &numbers[at..at + size];
            let mut marks = [0; 8];
            if self.rules.answer == "marks" {
                marks[..length].copy_from_slice(words[at + size - 1].as_bytes());
            }
            let answer = Answer { bulls: turn[length] as u8, cows: turn[length + 1] as u8, marks };
            self.follow(index, Turn { guess: turn[..length].to_vec(), answer });
        }
        let position = Position {
            rules: self.rules,
            options: &self.options,
            history: &self.turns[..count],
            codes: &self.candidates[0],
            guesses: self.guesses.as_ref().unwrap_or(&self.candidates[0]),
            candidates: &self.candidates[count],
            seed: u64::from(numbers[0]).into(),
        };
        let ask = std::panic::AssertUnwindSafe(|| guess(&position));
        match std::panic::catch_unwind(ask) {
            Ok(code) => code.iter().fold("guess".to_string(), |line, d| format!("{line} {d}")),
            Err(_) => "error it panicked".to_string(),
        }
    }

    // Positions that come one after another share most of their turns, so this keeps its work.
    fn follow(&mut self, index: usize, turn: Turn) {
        if self.turns.get(index) != Some(&turn) {
            self.turns.truncate(index);
            self.candidates.truncate(index + 1);
            let fits = |code: &&Code| score(&turn.guess, code) == turn.answer;
            let left = self.candidates[index].iter().filter(fits).cloned().collect();
            self.candidates.push(left);
            self.turns.push(turn);
        }
    }
}

fn main() {
    let mut server = Server::default();
    server.rules.answer = "bulls-cows";
    server.rules.hard_mode = "off";
    println!("bullpen 2");
    for line in std::io::BufRead::lines(std::io::stdin().lock()) {
        let line = line.expect("Bullpen sends text");
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let words: Vec<&str> = rest.split(' ').collect();
        let numbers: Vec<u32> = words.iter().map(|text| text.parse().unwrap_or(0)).collect();
        match (word, rest.split_once(' ')) {
            ("option", Some((name, value))) => {
                server.options.insert(name.to_string(), value.to_string());
            }
            ("free_guesses", _) => server.rules.free_guesses = true,
            ("too_large_to_list", _) => server.rules.too_large_to_list = true,
            ("answer", _) => server.rules.answer = Box::leak(Box::<str>::from(rest)),
            ("cows", _) => server.rules.cows_anywhere = rest == "anywhere",
            ("hard_mode", _) => server.rules.hard_mode = Box::leak(Box::<str>::from(rest)),
            ("words", _) => server.candidates = vec![read_codes(rest)],
            ("guesses", _) => server.guesses = Some(read_codes(rest)),
            ("rules", _) => println!("{}", server.begin(&numbers)),
            ("position", _) => println!("\n{}", server.reply(&words, &numbers)),
            _ => {}
        }
    }
}
