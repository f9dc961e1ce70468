// A strategy for Bulls and Cows. Bullpen calls `guess` once for each position: the rules, and the
// guesses and answers so far. Calls come from many games, mixed, so keep nothing between them.
#![allow(dead_code)]

fn guess(position: &Position) -> Code {
    // position.history       the turns so far, each with a guess and an answer (bulls, cows)
    // position.candidates    the codes that could still be the secret, lowest first
    // position.codes         all the possible secrets; a code is a Vec of digits
    // position.random(n)     a random number from 0 to n - 1
    // score(&guess, &code)   the bulls and cows that a guess would get
    position.candidates[0].clone()
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

type Code = Vec<u8>;
type Options = std::collections::HashMap<String, String>;

#[derive(Clone, Copy, Debug, Default)]
struct Rules {
    length: usize,
    lowest: u8,
    highest: u8,
    repeats: bool,
    leading_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Answer {
    bulls: u8,
    cows: u8,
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
    candidates: &'a [Code],
    seed: std::cell::Cell<u64>,
}

impl Position<'_> {
    fn random(&self, n: usize) -> usize {
        self.seed.set(self.seed.get() * 48271 % 2147483647);
        self.seed.get() as usize % n
    }
}

fn score(guess: &[u8], secret: &[u8]) -> Answer {
    let bulls = guess.iter().zip(secret).filter(|(a, b)| a == b).count() as u8;
    let mut used = 0u32; // a bit for each place of the secret that has been matched
    for digit in guess {
        if let Some(i) = (0..secret.len()).find(|&i| secret[i] == *digit && used & 1 << i == 0) {
            used |= 1 << i;
        }
    }
    Answer { bulls, cows: used.count_ones() as u8 - bulls }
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
    // The turns of the last position, and the candidates before each of them and after the last.
    turns: Vec<Turn>,
    candidates: Vec<Vec<Code>>,
}

impl Server {
    fn begin(&mut self, numbers: &[u64]) -> String {
        self.rules = Rules {
            length: numbers[0] as usize,
            lowest: numbers[1] as u8,
            highest: numbers[2] as u8,
            repeats: numbers[3] == 1,
            leading_zero: numbers[4] == 1,
        };
        self.candidates = vec![all_codes(self.rules)];
        "ready".to_string()
    }

    fn reply(&mut self, numbers: &[u64]) -> String {
        let length = self.rules.length;
        for (index, turn) in numbers[2..].chunks(length + 2).enumerate() {
            let guess = turn[..length].iter().map(|&digit| digit as u8).collect();
            let answer = Answer { bulls: turn[length] as u8, cows: turn[length + 1] as u8 };
            self.follow(index, Turn { guess, answer });
        }
        let count = numbers[1] as usize;
        let position = Position {
            rules: self.rules,
            options: &self.options,
            history: &self.turns[..count],
            codes: &self.candidates[0],
            candidates: &self.candidates[count],
            seed: numbers[0].into(),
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
    println!("bullpen 1");
    for line in std::io::BufRead::lines(std::io::stdin().lock()) {
        let line = line.expect("Bullpen sends text");
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let numbers: Vec<u64> = rest.split(' ').filter_map(|text| text.parse().ok()).collect();
        match (word, rest.split_once(' ')) {
            ("option", Some((name, value))) => {
                server.options.insert(name.to_string(), value.to_string());
            }
            ("rules", _) => println!("{}", server.begin(&numbers)),
            ("position", _) => println!("\n{}", server.reply(&numbers)),
            _ => {}
        }
    }
}
